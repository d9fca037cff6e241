package dev.heapql.analysis.retention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.Bits;
import dev.heapql.graph.BruteForce;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import dev.heapql.work.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RetentionTest {

  @Property(tries = 80, seed = "1")
  void setsRetainWhatIsLostWithoutThem(@ForAll long seed) {
    Random random = new Random(seed);
    Snapshot snapshot = perhapsIndexed(random);
    BruteForce truth = new BruteForce(snapshot.graph());
    Retention retention = Retention.of(snapshot);

    for (int rarity : new int[] {2, 5, 10, 20, 40, 80, 80}) {
      NodeSet objects = RandomHeap.someOf(snapshot.objects().count(), random, rarity);
      int[] lost = truth.lost(objects::contains, none -> false);
      assertThat(retention.retainedSet(objects).stream().toArray()).isEqualTo(lost);
      assertThat(retention.together(objects)).isEqualTo(sizeOf(snapshot, lost));
      assertThat(retention.retainedLowerBound(objects))
          .isEqualTo(dominatedSize(snapshot, truth, objects.stream()));
    }
  }

  @Property(tries = 80, seed = "2")
  void clearingReferencesFreesWhatIsLostWithoutThem(@ForAll long seed) {
    Random random = new Random(seed);
    Snapshot snapshot = perhapsIndexed(random);
    Graph graph = snapshot.graph();
    BruteForce truth = new BruteForce(graph);

    for (int rarity : new int[] {2, 5, 10, 20, 40, 80}) {
      NodeSet edges = RandomHeap.someOf(graph.firstEdge(graph.superRoot()), random, rarity);
      assertThat(
              Retention.of(snapshot)
                  .freed(NodeSet.of(graph.edgeCount(), edges.stream().toArray()))
                  .stream()
                  .toArray())
          .isEqualTo(
              truth.lost(
                  none -> false,
                  edge -> edge < graph.firstEdge(graph.superRoot()) && edges.contains(edge)));
    }
  }

  @Property(tries = 100, seed = "3")
  void likeMatEveryReferenceRetains(@ForAll long seed) {
    Random random = new Random(seed);
    Snapshot snapshot = RandomHeap.open(random, 50, true);
    Graph graph = snapshot.graph();
    BruteForce truth = new BruteForce(graph);
    NodeSet objects = RandomHeap.someOf(graph.nodeCount(), random, 10);

    BitSet lost = truth.reached((source, edge) -> true);
    lost.andNot(truth.reached((source, edge) -> !objects.contains(graph.target(edge))));
    objects.stream().forEach(lost::set);

    assertThat(Retention.of(snapshot).retainedSet(objects).stream().toArray())
        .isEqualTo(lost.stream().toArray());
  }

  @Property(tries = 120, seed = "4")
  void survivorsAreWhatTheOtherRootsStillReach(@ForAll long seed) {
    Random random = new Random(seed);
    Snapshot snapshot = RandomHeap.open(random, 40, false);
    Graph graph = snapshot.graph();
    List<Root> kept =
        snapshot.roots().all().stream().filter(root -> random.nextInt(3) > 0).toList();
    NodeSet objects = RandomHeap.someOf(graph.nodeCount(), random, 15);
    Strength through = Strength.OF_REFERENCES.get(random.nextInt(Strength.OF_REFERENCES.size()));
    EdgeFilter rootRemains =
        (source, edge) -> {
          Stream<Root> roots = kept.stream().filter(root -> root.object() == graph.target(edge));
          if (source == graph.superRoot()) {
            return roots.anyMatch(
                root -> !root.heldByThread() && root.strength() == graph.strength(source, edge));
          }
          return snapshot.links().of(source, other -> other == edge).get(0).slot()
                  != References.LOCAL
              || roots.anyMatch(root -> root.heldByThread() && root.thread() == source);
        };

    Bits survivors =
        Retention.of(snapshot)
            .survivors(root -> !kept.contains(root), objects, new NodeSet(0), through);

    BitSet expected =
        new BruteForce(graph)
            .reached(
                (source, edge) ->
                    graph.strength(source, edge).isAtLeast(through)
                        && !objects.contains(graph.target(edge))
                        && rootRemains.allows(source, edge));
    expected.clear(graph.superRoot());
    assertThat(IntStream.range(0, graph.nodeCount()).filter(survivors::get).toArray())
        .isEqualTo(expected.stream().toArray());
  }

  @Property(tries = 80, seed = "5")
  void aHistogramCountsNestedInstancesOnce(
      @ForAll long seed, @ForAll boolean whole, @ForAll boolean includeUnreachable) {
    Random random = new Random(seed);
    Snapshot snapshot = RandomHeap.open(random, 100, false);
    BruteForce truth = new BruteForce(snapshot.graph());
    int count = snapshot.objects().count();
    NodeSet objects =
        whole ? null : RandomHeap.someOf(count, random, random.nextBoolean() ? 2 : 40);
    Map<HeapClass, List<Integer>> byClass =
        IntStream.range(0, count)
            .filter(
                id ->
                    whole
                        ? includeUnreachable || truth.strength(id) != Strength.UNREACHABLE
                        : objects.contains(id))
            .boxed()
            .collect(Collectors.groupingBy(snapshot.objects()::classOf));

    List<Histogram.Row> rows = Histogram.of(snapshot, objects, includeUnreachable);

    assertThat(snapshot.hasDominators()).isFalse();
    assertThat(rows)
        .extracting(Histogram.Row::type)
        .containsExactlyInAnyOrderElementsOf(byClass.keySet());
    assertThat(rows)
        .isSortedAccordingTo(Comparator.comparingLong(Histogram.Row::shallow).reversed());
    for (Histogram.Row row : rows) {
      int[] instances = byClass.get(row.type()).stream().mapToInt(id -> id).toArray();
      assertThat(row.count()).isEqualTo(instances.length);
      assertThat(row.shallow()).isEqualTo(sizeOf(snapshot, instances));
      assertThat(row.retained())
          .isEqualTo(dominatedSize(snapshot, truth, Arrays.stream(instances)));
    }
  }

  @Example
  void aListThatSpansTheSharesOfSeveralThreadsIsCountedOnce() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass node = dump.defineClass("app.Node", "next");
    DumpInstance head = node.newInstance();
    for (int i = 1; i < 100_000; i++) {
      head = node.newInstance(head);
    }
    dump.root(RootTag.JNI_GLOBAL, head);
    Snapshot snapshot = RandomHeap.open(dump, false);

    long retained =
        new Job(4, () -> {}, (stage, fraction) -> {})
            .call(() -> Histogram.of(snapshot, null, false).get(0).retained());

    assertThat(retained).isEqualTo(100_000 * node.instanceSize());
  }

  private static long dominatedSize(Snapshot snapshot, BruteForce truth, IntStream objects) {
    return sizeOf(
        snapshot, objects.flatMap(id -> Arrays.stream(truth.dominated(id))).distinct().toArray());
  }

  /** With those stages built, a large removal settles its sole holdings first. */
  private static Snapshot perhapsIndexed(Random random) {
    Snapshot snapshot = RandomHeap.open(random, 300, false);
    if (random.nextInt(3) > 0) {
      snapshot.pathTree();
      snapshot.inbound();
    }
    return snapshot;
  }

  private static long sizeOf(Snapshot snapshot, int[] objects) {
    return Arrays.stream(objects).mapToLong(snapshot.sizes()::shallow).sum();
  }
}
