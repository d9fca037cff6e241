package dev.heapql.android.inspection;

import dev.heapql.ErrorCode;
import dev.heapql.android.Mapping;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shark.ByteArraySourceProvider;
import shark.DualSourceProvider;
import shark.HeapGraph;
import shark.HprofHeader;
import shark.HprofIndex;
import shark.ProguardMapping;

/**
 * Opens Shark's graphs of a snapshot, as its inspectors work on nothing else. Each graph is for one
 * thread at a time, and need not be closed.
 */
public final class SharkGraphs {
  private final Snapshot snapshot;
  private final Lazy<HprofIndex> wholeIndex = new Lazy<>(this::indexWhole);

  private SharkGraphs(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public static SharkGraphs of(Snapshot snapshot) {
    return snapshot.part(SharkGraphs.class, SharkGraphs::new);
  }

  /**
   * The graph of all objects. The first call reads the dump twice, on one thread.
   *
   * @throws InputError if Shark cannot
   */
  public HeapGraph whole() {
    return wholeIndex.get().openHeapGraph();
  }

  /** A graph of only these objects and their classes. Asking it for any other is an error. */
  HeapGraph excerpt(NodeSet objects) {
    Cycles.refuseAmongViews(snapshot, objects.stream());
    return index(new ByteArraySourceProvider(ExcerptWriter.write(snapshot, objects)), null)
        .openHeapGraph();
  }

  /** Shark reads 4-byte ids as signed. */
  long idOf(int object) {
    long address = snapshot.objects().address(object);
    return snapshot.catalog().hprof().idSize() == Integer.BYTES ? (int) address : address;
  }

  /** One line, without a stack trace. */
  static String describe(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    return message.lines().findFirst().orElse(failure.getClass().getSimpleName());
  }

  static InputError unreadable(String reason) {
    return new InputError(ErrorCode.UNSUPPORTED_DUMP, "Shark cannot read this dump: " + reason);
  }

  private HprofIndex indexWhole() {
    if (snapshot.isHeapGraph()) {
      throw new InputError(ErrorCode.UNSUPPORTED_DUMP, "Shark cannot read a Perfetto heap graph");
    }
    if (snapshot.catalog().facts().snapshots() > 1) {
      throw new InputError(
          ErrorCode.UNSUPPORTED_DUMP, "Shark cannot read a file that holds several dumps");
    }
    Cycles.refuseAmongViews(snapshot, IntStream.of(snapshot.objects().instancesOf(Cycles.VIEW)));
    HprofIndex index =
        index(
            new MappedSource(snapshot.catalog().hprof()),
            snapshot.options().names() instanceof Mapping mapping ? mapping.forShark() : null);
    Cycles.refuseAmongSuperclasses(index.openHeapGraph());
    return index;
  }

  private static HprofIndex index(DualSourceProvider source, @Nullable ProguardMapping names) {
    try {
      HprofHeader header = HprofHeader.Companion.parseHeaderOf(source.openStreamingSource());
      return HprofIndex.Companion.indexRecordsOf(
          source, header, names, HprofIndex.Companion.defaultIndexedGcRootTags());
    } catch (Exception | OutOfMemoryError e) {
      // Kotlin throws checked exceptions without declaring them.
      Job.checkpoint();
      throw unreadable(describe(e));
    }
  }
}
