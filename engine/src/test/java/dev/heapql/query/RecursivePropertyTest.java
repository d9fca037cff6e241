package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecursivePropertyTest {
  private static final String LEVELS =
      "define levels on Node = 1 + greatest(0, a.levels, b.levels);";
  private static final int NONE = -1;

  @TempDir Path folder;

  @Test
  void objectsThatShareTheirChildrenAreWorkedOutOnce() {
    try (Heap heap = open(ladder(180, /* closed= */ false))) {
      assertThat(Transcript.rows(heap.query(LEVELS + "select max(levels) from Node")))
          .containsExactly("90");
    }
  }

  @Test
  void theWaysThroughACycleCanBeCancelled() {
    Cancellation cancellation = new Cancellation();
    AtomicInteger calls = new AtomicInteger();
    try (Heap heap = open(ladder(180, /* closed= */ true))) {
      heap.define(
          "one",
          arguments -> {
            if (calls.incrementAndGet() == 10_000) {
              cancellation.cancel();
            }
            return 1;
          });
      String query = LEVELS.replace("1 +", "one() +") + "select levels from Node limit 1";

      assertThatExceptionOfType(HeapQlException.class)
          .isThrownBy(() -> heap.prepare(query).with(cancellation).run().toList())
          .matches(thrown -> thrown.kind() == HeapQlException.Kind.CANCELLED);
    }
  }

  @Test
  void randomGraphsWithCyclesGiveWhatPlainRecursionDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      int[][] children = new int[12][];
      for (int node = 0; node < children.length; node++) {
        children[node] =
            random.ints(2, -4, children.length).map(child -> Math.max(NONE, child)).toArray();
      }
      List<String> expected =
          IntStream.range(0, children.length)
              .mapToObj(node -> String.valueOf(levels(children, node, new BitSet())))
              .toList();

      try (Heap heap = open(children)) {
        assertThat(Transcript.rows(heap.query(LEVELS + "select levels from Node")))
            .isEqualTo(expected);
      }
    }
  }

  private static int levels(int[][] children, int node, BitSet inProgress) {
    if (node == NONE || inProgress.get(node)) {
      return 0;
    }
    inProgress.set(node);
    int below =
        Math.max(
            levels(children, children[node][0], inProgress),
            levels(children, children[node][1], inProgress));
    inProgress.clear(node);
    return 1 + below;
  }

  /**
   * Each pair of nodes refers to both of the next pair. If closed, the last refers to the first.
   */
  private static int[][] ladder(int nodes, boolean closed) {
    int[][] children = new int[nodes][];
    for (int node = 0; node < nodes; node++) {
      int next = node - node % 2 + 2;
      children[node] =
          next < nodes ? new int[] {next, next + 1} : new int[] {closed ? 0 : NONE, NONE};
    }
    return children;
  }

  private Heap open(int[][] children) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass type = dump.defineClass("app.Node", "a", "b");
    List<DumpInstance> nodes =
        IntStream.range(0, children.length)
            .mapToObj(node -> dump.root(RootTag.JNI_GLOBAL, type.newInstance()))
            .toList();
    for (int node = 0; node < children.length; node++) {
      int[] own = children[node];
      nodes.get(node).set("a", own[0] == NONE ? null : nodes.get(own[0]));
      nodes.get(node).set("b", own[1] == NONE ? null : nodes.get(own[1]));
    }
    return Heap.open(dump.writeTo(folder.resolve(Arrays.deepHashCode(children) + ".hprof")));
  }
}
