package dev.heapql.hprof.perfetto;

import static dev.heapql.hprof.perfetto.ArtGraphEncoder.isInvented;
import static dev.heapql.model.objects.HeapObjects.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.android.NativeSizes;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.store.LongColumn;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real dump and its encoding as a graph have the same dominators and paths. */
class GraphRoundTripTest {
  /** JNI local, Java frame, native stack and thread block. */
  private static final Set<Integer> TAGS_OF_LOCALS = Set.of(0x02, 0x03, 0x04, 0x06);

  @TempDir Path folder;

  public static final class Fixture {
    static final List<Object> HELD = new ArrayList<>();

    public static void main(String[] arguments) {
      byte[] shared = new byte[1000];
      HELD.add(Map.of("one", shared, "two", List.of(shared)));
      HELD.add(new SoftReference<>(new long[100]));
      HELD.add(new WeakReference<>(shared));
    }
  }

  @Test
  void aDumpOfThisJvm() throws IOException {
    assertSameBothWays(LiveDump.of(Fixture.class).file());
  }

  @Test
  @Tag("corpus")
  void aDumpOfArt() throws IOException {
    assertSameBothWays(Corpus.file("android/ahat-test-dump.hprof"));
  }

  private void assertSameBothWays(Path file) throws IOException {
    Snapshot dump = Snapshot.openUncached(withoutThreadsOfLocals(file));
    Snapshot graph = Snapshot.openUncached(TraceFiles.write(folder, ArtGraphEncoder.encode(dump)));

    int[] real =
        IntStream.range(0, dump.objects().count()).filter(id -> !isInvented(dump, id)).toArray();

    assertThat(graph.damage()).isEmpty();
    assertThat(graph.objects().count()).isEqualTo(real.length).isGreaterThan(10_000);
    for (int id = 0; id < real.length; id++) {
      assertThat(describe(graph, id)).isEqualTo(describe(dump, real[id]));
      int dominator = dump.dominators().dominator(real[id]);
      if (dominator != NONE && isInvented(dump, dominator)) {
        dominator = dump.dominators().dominator(dominator);
      }
      assertThat(original(real, graph.dominators().dominator(id))).isEqualTo(dominator);
    }
    assertSamePaths(dump, graph, real);
  }

  /**
   * Two trees of paths are the same if each object comes after the same one in both. What ART's
   * hprof reaches through an array of its own invention, a graph reaches by a real field if it can.
   */
  private static void assertSamePaths(Snapshot dump, Snapshot graph, int[] real) {
    int same = 0;
    for (int id = 0; id < real.length; id++) {
      int before = predecessor(dump, real[id]);
      int beforeInGraph = original(real, predecessor(graph, id));
      if (before == beforeInGraph) {
        same++;
      } else {
        PathForest paths = dump.pathTree().forest();
        assertThat(IntStream.of(paths.nodes(dump.pathTree().positionOf(real[id]))))
            .as("the path to %s", dump.objects().describe(real[id]))
            .anyMatch(node -> isInvented(dump, node));
      }
    }
    assertThat(same).isGreaterThan(real.length * 95 / 100);
  }

  private static int original(int[] real, int id) {
    return id == NONE ? NONE : real[id];
  }

  private static int predecessor(Snapshot snapshot, int id) {
    PathForest paths = snapshot.pathTree().forest();
    int position = snapshot.pathTree().positionOf(id);
    int before = position == PathForest.NONE ? PathForest.NONE : paths.parent(position);
    return before == PathForest.NONE ? NONE : paths.node(before);
  }

  private static String describe(Snapshot snapshot, int id) {
    boolean isArray = snapshot.objects().classOf(id).isArray();
    return "%s of %d, %s, native %d"
        .formatted(
            snapshot.objects().classOf(id),
            isArray ? snapshot.objects().length(id) : snapshot.sizes().shallow(id),
            snapshot.reachability().of(id),
            NativeSizes.of(snapshot).own(id));
  }

  /** A graph does not say on which thread's stack a local is, so the dump must not either. */
  private Path withoutThreadsOfLocals(Path file) throws IOException {
    Snapshot snapshot = Snapshot.openUncached(file);
    Hprof hprof = snapshot.catalog().hprof();
    LongColumn runs = snapshot.catalog().runs();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    for (int run = 0; run < runs.length(); run += 2) {
      long end = runs.get(run + 1);
      for (long record = runs.get(run); record < end; record = hprof.end(record, end)) {
        if (TAGS_OF_LOCALS.contains(hprof.u1(record))) {
          bytes.putInt((int) record + 1 + hprof.idSize(), -1);
        }
      }
    }
    return Files.write(folder.resolve("anonymous.hprof"), bytes.array());
  }
}
