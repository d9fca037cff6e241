package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.flow.EdgeRoles;
import dev.heapql.graph.flow.IndependentPaths;
import dev.heapql.graph.paths.PathGuide;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * The flow behind {@code all paths}, on random graphs whose nodes and edges mean nothing special.
 */
class IndependentPathsTest {
  private static final class Plain implements EdgeRoles, IndependentPaths.SharingRules {
    @Override
    public Role roleOf(int source, int edge) {
      return Role.CLEARABLE;
    }

    @Override
    public boolean isInternal(int node) {
      return false;
    }

    @Override
    public boolean isEntry(int node) {
      return false;
    }

    @Override
    public boolean isPermanent(int node) {
      return false;
    }

    @Override
    public boolean isPartOf(int node, int target) {
      return false;
    }
  }

  private static IndependentPaths paths(Graph graph, PathRules rules, NodeSet targets) {
    PathGuide guide = PathGuide.search(graph, rules, targets, TestGraph.STORE);
    ReverseSearch walks =
        new ReverseSearch(
            graph,
            TestGraph.inbound(graph),
            new EdgeLookup(graph, TestGraph.STORE),
            rules,
            guide,
            targets);
    return new IndependentPaths(walks, new Plain(), new Plain(), TestGraph.STORE);
  }

  /**
   * By Menger's theorem, there are as many paths as the smallest cut has edges that can be avoided.
   */
  @Property(tries = 150, seed = "7")
  void pathsShareOnlyWhatAllMustUseAndNoMoreFit(@ForAll long seed) {
    Random random = new Random(seed);
    List<TestGraph.Edge> edges =
        new ArrayList<>(List.of(new TestGraph.Edge(7, 0, EdgeKind.ORDINARY)));
    IntStream.range(0, 14)
        .forEach(
            i ->
                edges.add(
                    new TestGraph.Edge(
                        random.nextInt(7),
                        random.nextInt(7),
                        random.nextBoolean() ? EdgeKind.ORDINARY : EdgeKind.LOW_PRIORITY)));
    Graph graph = new TestGraph(7, edges).graph;
    int target = 6;
    BruteForce truth = new BruteForce(graph);
    IntPredicate cuts =
        mask -> !truth.reached((source, edge) -> (mask >> edge & 1) == 0).get(target);
    int unavoidable = IntStream.range(0, 14).map(edge -> 1 << edge).filter(cuts).sum();
    int expected =
        cuts.test(0)
            ? 0
            : IntStream.range(0, 1 << 14)
                .filter(mask -> (mask & unavoidable) == 0)
                .filter(cuts)
                .map(Integer::bitCount)
                .min()
                .orElse(1);
    PathRules rules =
        new PathRules(List.of(new PathRules.Start(0, false)), (source, edge) -> true, null, null);

    List<Route> routes = paths(graph, rules, NodeSet.of(7, target)).to(target);

    assertThat(routes).hasSize(expected);
    assertThat(
            routes.stream()
                .flatMapToInt(route -> Arrays.stream(route.edges()))
                .filter(edge -> (unavoidable >> edge & 1) == 0))
        .doesNotHaveDuplicates();
  }

  @Property(tries = 1000, seed = "8")
  void pathsObeyTheRulesAndExistExactlyWhenTheSearchFindsOne(@ForAll long seed) {
    Random random = new Random(seed);
    TestGraph test = TestGraph.random(random, 20);
    PathRules rules = test.randomRules(random);
    NodeSet targets = TestGraph.someOf(test.nodes, random, 3);
    PathSearch.Result searched = PathSearch.toTargets(test.graph, rules, targets, TestGraph.STORE);
    IndependentPaths paths = paths(test.graph, rules, targets);

    for (int target : targets.stream().toArray()) {
      List<Route> routes = paths.to(target);
      assertThat(!routes.isEmpty())
          .isEqualTo(
              searched
                  .targets()
                  .intStream()
                  .map(searched.forest()::node)
                  .anyMatch(node -> node == target));
      routes.forEach(route -> assertObeys(test.graph, rules, route, target));
      assertThat(routes.stream().map(route -> route.startIndex() + Arrays.toString(route.edges())))
          .doesNotHaveDuplicates();
    }
  }

  /** The searches of one query share what they have read. */
  @Property(tries = 200, seed = "9")
  void aTargetsPathsDoNotDependOnTheSearchesBeforeOrBesideIt(@ForAll long seed) {
    Random random = new Random(seed);
    TestGraph test = TestGraph.random(random, 20);
    PathRules rules = test.randomRules(random);
    NodeSet targets = TestGraph.someOf(test.nodes, random, 3);
    IndependentPaths shared = paths(test.graph, rules, targets);

    assertThat(targets.stream().parallel().mapToObj(shared::to).toList())
        .usingRecursiveComparison()
        .isEqualTo(
            targets.stream()
                .mapToObj(target -> paths(test.graph, rules, targets).to(target))
                .toList());
  }

  @Example
  void aTargetWithMoreHoldersThanAreKept() {
    int holders = 600_000;
    int target = holders + 1;
    Graph graph =
        TestGraph.write(
            holders + 2,
            sink ->
                node -> {
                  if (node == 0) {
                    IntStream.rangeClosed(1, holders).forEach(i -> sink.add(i, EdgeKind.ORDINARY));
                  } else if (node != target) {
                    sink.add(node < target ? target : 0, EdgeKind.ORDINARY);
                  }
                });
    PathRules rules =
        new PathRules(List.of(new PathRules.Start(0, false)), (source, edge) -> true, null, null);

    assertThat(paths(graph, rules, NodeSet.of(holders + 2, target)).to(target)).hasSize(holders);
  }

  private static void assertObeys(Graph graph, PathRules rules, Route route, int target) {
    int[] nodes = route.nodes();
    assertThat(nodes).startsWith(rules.starts().get(route.startIndex()).node()).endsWith(target);
    for (int hop = 0; hop < route.edges().length; hop++) {
      int edge = route.edges()[hop];
      assertThat(List.of(graph.source(edge), graph.target(edge)))
          .containsExactly(nodes[hop], nodes[hop + 1]);
      assertThat(rules.edges().allows(nodes[hop], edge)).isTrue();
      assertThat(hop > 0 && rules.avoided() != null && rules.avoided().contains(nodes[hop]))
          .isFalse();
    }
    PathRules.Via via = rules.via();
    assertThat(
            via == null
                || Arrays.stream(nodes).anyMatch(via.nodes()::contains)
                || Arrays.stream(route.edges()).anyMatch(via.edges()::contains))
        .isTrue();
  }
}
