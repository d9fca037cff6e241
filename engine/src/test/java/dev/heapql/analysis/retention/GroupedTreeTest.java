package dev.heapql.analysis.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.Row;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupedTreeTest {
  @TempDir Path folder;

  @Test
  void siblingsAndChainsOfOneClassAreOneGroup() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass node = dump.defineClass("com.example.Node", "next", "payload");
    DumpInstance head = null;
    for (int i = 0; i < 5000; i++) {
      head = node.newInstance(head, new long[10]);
    }
    dump.defineClass("com.example.Queue").setStatic("head", head);

    try (Heap heap = Heap.open(dump.writeTo(folder.resolve("chain.hprof")))) {
      assertThat(heap.query("dominator_tree(3)").stream().map(GroupedTreeTest::summary))
          .containsExactly(
              "1 null 1 class com.example.Queue 1",
              "2 1 2 com.example.Node 5000",
              "3 2 3 long[] 5000");
      assertThat(
              heap.query("dominator_tree(3)").stream().skip(1).map(row -> row.getLong("retained")))
          .containsExactly(5000L * (24 + 96), 5000L * 96);
      assertThat(heap.query("dominator_tree(9, Queue.head)").stream().map(GroupedTreeTest::summary))
          .containsExactly(
              "1 null 1 com.example.Node 1", "2 1 2 com.example.Node 4999", "3 2 3 long[] 4999");
      assertThatThrownBy(() -> heap.query("dominator_tree(0)").toList())
          .hasMessageContaining("from 1 to");
    }
  }

  @Test
  void everyGroupIsWhatItsObjectsDominatorsSay() {
    try (Heap heap = Heap.open(Path.of("../examples/sample.hprof"))) {
      Map<List<String>, Long> counts = new HashMap<>();
      Map<List<String>, Long> bytes = new HashMap<>();
      long large =
          heap.query("select sum(retained) n from dominators()").toList().get(0).getLong("n") / 200;
      for (Row row : heap.query("objects()")) {
        HeapObject object = row.object().orElseThrow();
        List<String> lineage = lineage(object, large);
        counts.merge(lineage, 1L, Long::sum);
        for (int depth = 1; depth <= lineage.size(); depth++) {
          bytes.merge(lineage.subList(0, depth), object.shallowSize(), Long::sum);
        }
      }

      List<Row> groups =
          heap.query("select object, count, retained from dominator_tree(200)").toList();
      assertThat(groups).hasSizeGreaterThan(50);
      for (Row group : groups) {
        List<String> lineage = lineage(group.getObject("object"), large);
        assertThat(group.getLong("count")).as("%s", lineage).isEqualTo(counts.get(lineage));
        assertThat(group.getLong("retained")).as("%s", lineage).isEqualTo(bytes.get(lineage));
      }
    }
  }

  /** The kinds of an object's dominators from the top, and its own, without repeats in a row. */
  private static List<String> lineage(HeapObject object, long largeClass) {
    Deque<String> kinds = new ArrayDeque<>();
    for (HeapObject at = object; at != null; at = (HeapObject) at.get("@dominator")) {
      String kind =
          at.isClass() && at.retainedSize() >= largeClass ? "class " + at : at.className();
      if (!kind.equals(kinds.peekFirst())) {
        kinds.addFirst(kind);
      }
    }
    return List.copyOf(kinds);
  }

  private static String summary(Row row) {
    return Stream.of("id", "parent", "depth", "name", "count")
        .map(column -> String.valueOf(row.get(column)))
        .collect(Collectors.joining(" "));
  }
}
