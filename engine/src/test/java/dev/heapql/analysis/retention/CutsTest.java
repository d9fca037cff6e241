package dev.heapql.analysis.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.graph.BruteForce;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Link;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CutsTest {
  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass app = dump.defineClass("app.App");
  private final DumpInstance leaked = dump.object();

  @Property(tries = 400, seed = "6")
  void noSmallerCutExistsAndNoneIsNearer(@ForAll long seed) {
    Random random = new Random(seed);
    Snapshot snapshot = RandomHeap.open(random, 12, false);
    Graph graph = snapshot.graph();
    BruteForce truth = new BruteForce(graph);
    int[] held =
        IntStream.range(0, graph.nodeCount())
            .filter(
                id ->
                    snapshot.objects().asClass(id) == null
                        && truth.strength(id) != Strength.UNREACHABLE)
            .toArray();
    NodeSet targets =
        NodeSet.of(
            graph.nodeCount(),
            random.ints(1 + random.nextInt(3), 0, held.length).map(i -> held[i]).toArray());
    List<Integer> clearable =
        Arrays.stream(held)
            .boxed()
            .flatMap(id -> snapshot.links().of(id, edge -> truth.retains(id, edge)).stream())
            .filter(CutsTest::isClearable)
            .map(Link::edge)
            .collect(Collectors.toCollection(ArrayList::new));
    snapshot
        .links()
        .of(snapshot.classes().named("app.Pair").get(0).objectId(), edge -> true)
        .stream()
        .filter(CutsTest::isClearable)
        .forEach(link -> clearable.add(link.edge()));
    Function<Set<Integer>, Set<Integer>> freedBy =
        edges ->
            Arrays.stream(truth.lost(node -> false, edges::contains))
                .boxed()
                .collect(Collectors.toSet());
    List<Integer> wanted = targets.stream().boxed().toList();

    if (!freedBy.apply(Set.copyOf(clearable)).containsAll(wanted)) {
      assertThatThrownBy(() -> Cuts.of(snapshot).cuts(targets))
          .isInstanceOfSatisfying(NoCut.class, error -> assertUncuttable(snapshot, error, targets));
      return;
    }
    Set<Integer> cut =
        Cuts.of(snapshot).cuts(targets).stream().map(Link::edge).collect(Collectors.toSet());

    Set<Integer> freed = freedBy.apply(cut);
    assertThat(clearable).containsAll(cut);
    assertThat(freed).containsAll(wanted);
    assertThat(subsets(clearable, cut.size() - 1).map(freedBy))
        .noneMatch(other -> other.containsAll(wanted));
    assertThat(
            subsets(clearable, cut.size()).map(freedBy).filter(other -> other.containsAll(wanted)))
        .allMatch(other -> other.containsAll(freed));
  }

  private static boolean isClearable(Link link) {
    return !link.isImplicit()
        && link.strength() != Strength.FINALIZER
        && !Set.of("this$0", "discovered", "next", "value").contains(link.label());
  }

  private static void assertUncuttable(Snapshot snapshot, NoCut error, NodeSet targets) {
    int[] nodes = error.nodes();
    assertThat(nodes[0]).isEqualTo(error.root().object());
    assertThat(targets.contains(nodes[nodes.length - 1])).isTrue();
    for (int hop = 1; hop < nodes.length; hop++) {
      int next = nodes[hop];
      assertThat(snapshot.links().of(nodes[hop - 1], edge -> true))
          .anyMatch(link -> link.target() == next && !isClearable(link));
    }
  }

  private static Stream<Set<Integer>> subsets(List<Integer> all, int size) {
    if (size == 0) {
      return Stream.of(new HashSet<>());
    }
    return IntStream.range(0, all.size())
        .boxed()
        .flatMap(
            first ->
                subsets(all.subList(first + 1, all.size()), size - 1)
                    .map(
                        rest -> {
                          rest.add(all.get(first));
                          return rest;
                        }));
  }

  @Example
  void anEntryCountsAsOneThoughKeyAndValueBothHold() {
    DumpInstance listener = dump.defineClass("app.Screen$1", "this$0").newInstance(leaked);
    app.setStatic("MAP", dump.hashMap(Map.of(leaked, listener)));

    assertThat(cutOf(leaked)).containsExactly("key", "value");
  }

  @Example
  void clearingOneOfTwoHoldersFreesNothingAndBothFreeTheObject() {
    app.setStatic("LIST", dump.arrayList(leaked))
        .setStatic("MAP", dump.hashMap(Map.of("key", leaked)));
    Snapshot snapshot = RandomHeap.open(dump, false);
    int id = snapshot.objects().idOf(leaked.address());
    int[] cut =
        Cuts.of(snapshot).cuts(RandomHeap.idsOf(snapshot, leaked)).stream()
            .mapToInt(Link::edge)
            .toArray();
    Predicate<int[]> frees =
        edges ->
            Retention.of(snapshot)
                .freed(NodeSet.of(snapshot.graph().edgeCount(), edges))
                .contains(id);

    assertThat(frees).accepts(cut).rejects(new int[] {cut[0]}, new int[] {cut[1]});
  }

  @Example
  void aCollectionIsCutAtItsHolderAndNeverInside() {
    DumpInstance other = dump.object();
    DumpInstance third = dump.object();
    DumpInstance list = dump.arrayList(leaked, other, third);
    app.setStatic("FIRST", list).setStatic("SECOND", list);

    assertThat(cutOf(leaked)).containsExactly("[0]");
    assertThat(cutOf(leaked, other, third)).containsExactly("FIRST", "SECOND");
  }

  /** The network must grow several times before it has the second holder of the ring. */
  @Example
  void theNarrowestPlaceMayBeFarAway() {
    DumpClass node = dump.defineClass("app.Node", "left", "right", "owner");
    DumpInstance[] ring =
        Stream.generate(node::newInstance).limit(60_000).toArray(DumpInstance[]::new);
    for (int i = 0; i < ring.length; i++) {
      ring[i].set("left", ring[(i + 1) % ring.length]).set("right", ring[(i + 2) % ring.length]);
    }
    List.of(100, 200, 300).forEach(i -> ring[i].set("owner", leaked));
    app.setStatic("NEAR", ring[0]).setStatic("FAR", ring[30_000]);

    assertThat(cutOf(leaked)).containsExactly("NEAR", "FAR");
  }

  @Example
  void manyTargetsAlongAChainOfCaptures() {
    DumpClass node = dump.defineClass("app.Node", "this$0", "item");
    DumpObject[] targets = Stream.generate(dump::object).limit(100_000).toArray(DumpObject[]::new);
    DumpInstance head = null;
    for (DumpObject target : targets) {
      head = node.newInstance(head, target);
    }
    app.setStatic(
        "HOLDERS",
        dump.root(
            RootTag.JNI_GLOBAL, dump.objectArray(Collections.nCopies(50_000, head).toArray())));

    assertThat(cutOf(targets)).hasSize(50_000).startsWith("[0]", "[1]");
  }

  private List<String> cutOf(DumpObject... targets) {
    Snapshot snapshot = RandomHeap.open(dump, false);
    return Cuts.of(snapshot).cuts(RandomHeap.idsOf(snapshot, targets)).stream()
        .map(Link::label)
        .toList();
  }
}
