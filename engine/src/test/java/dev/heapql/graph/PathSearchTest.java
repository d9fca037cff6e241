package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.graph.paths.PathTree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The rule for choosing a path, against repeated relaxation of all edges, on random graphs. */
class PathSearchTest {
  /** A cost is a number of low-priority hops times this, plus a number of hops. */
  private static final int LAST_RESORT = 1000;

  private static final int NO_PATH = Integer.MAX_VALUE;

  /**
   * How a walk ends: at which node, whether it has passed the {@code via}, and whether it moved.
   */
  private record State(int node, boolean passed, boolean moved) {}

  private record Case(TestGraph test, PathRules rules, NodeSet targets) {
    Map<State, Integer> starts(IntPredicate indexes) {
      Map<State, Integer> costs = new HashMap<>();
      for (int i = 0; i < rules.starts().size(); i++) {
        PathRules.Start start = rules.starts().get(i);
        if (indexes.test(i) && start.node() >= 0) {
          boolean passed = rules.via() == null || rules.via().nodes().contains(start.node());
          costs.merge(
              new State(start.node(), passed, false),
              start.lowPriority() ? LAST_RESORT : 0,
              Math::min);
        }
      }
      return costs;
    }

    Map<State, Integer> step(Map<State, Integer> costs) {
      Map<State, Integer> next = new HashMap<>();
      costs.forEach(
          (state, cost) -> {
            if (state.moved()
                && rules.avoided() != null
                && rules.avoided().contains(state.node())) {
              return;
            }
            Graph graph = test.graph;
            for (int edge : graph.edgesOf(state.node()).toArray()) {
              if (rules.edges().allows(state.node(), edge)) {
                int target = graph.target(edge);
                boolean passed =
                    state.passed()
                        || rules.via().nodes().contains(target)
                        || rules.via().edges().contains(edge);
                boolean lastResort =
                    targets.contains(state.node()) || graph.kind(edge).isLowPriority();
                next.merge(
                    new State(target, passed, true),
                    cost + 1 + (lastResort ? LAST_RESORT : 0),
                    Math::min);
              }
            }
          });
      return next;
    }

    Map<Integer, Integer> bestCosts() {
      Map<Integer, Integer> best = new HashMap<>();
      Map<State, Integer> costs = starts(index -> true);
      for (int hops = 0; hops <= 2 * test.nodes; hops++) {
        costs.forEach(
            (state, cost) -> {
              if (state.passed() && targets.contains(state.node())) {
                best.merge(state.node(), cost, Math::min);
              }
            });
        costs = step(costs);
      }
      return best;
    }

    /** The least cost at which the rules allow a walk along exactly these nodes. */
    int costOf(int startIndex, int[] nodes) {
      Map<State, Integer> costs = starts(index -> index == startIndex);
      for (int i = 0; i < nodes.length; i++) {
        int node = nodes[i];
        costs = i == 0 ? costs : step(costs);
        costs.keySet().removeIf(state -> state.node() != node);
      }
      costs.keySet().removeIf(state -> !state.passed());
      return costs.values().stream().min(Integer::compare).orElse(NO_PATH);
    }
  }

  @Property(tries = 2000, seed = "5")
  void eachTargetGetsItsBestPathAndTheMostDirectComeFirst(@ForAll long seed) {
    Random random = new Random(seed);
    TestGraph test = TestGraph.random(random, 16);
    Case given = new Case(test, test.randomRules(random), TestGraph.someOf(test.nodes, random, 3));

    PathSearch.Result result =
        PathSearch.toTargets(test.graph, given.rules(), given.targets(), TestGraph.STORE);

    PathForest forest = result.forest();
    Map<Integer, Integer> costs = new LinkedHashMap<>();
    for (int position : result.targets()) {
      costs.put(
          forest.node(position),
          given.costOf(startIndex(forest, position), forest.nodes(position)));
    }
    assertThat(costs).hasSameSizeAs(result.targets()).isEqualTo(given.bestCosts());
    assertThat(List.copyOf(costs.values())).isSorted();
    Set<Integer> onPaths = new HashSet<>();
    for (int end : result.targets()) {
      IntStream.iterate(end, at -> at != PathForest.NONE, forest::parent).forEach(onPaths::add);
    }
    assertThat(onPaths).as("the search keeps nothing but its paths").hasSize(forest.size());
  }

  @Example
  void ofEquallyGoodStartsTheEarlierWins() {
    TestGraph test =
        new TestGraph(
            3,
            List.of(
                new TestGraph.Edge(0, 2, EdgeKind.ORDINARY),
                new TestGraph.Edge(1, 2, EdgeKind.ORDINARY)));
    List<PathRules.Start> starts =
        List.of(new PathRules.Start(1, false), new PathRules.Start(0, false));

    PathSearch.Result result =
        PathSearch.toTargets(
            test.graph,
            new PathRules(starts, (source, edge) -> true, null, null),
            NodeSet.of(3, 2),
            TestGraph.STORE);

    assertThat(describe(result)).containsExactly("0: [1, 2]");
  }

  @Property(tries = 1000, seed = "6")
  void theTreeAnswersAsTheSearchWouldOrNotAtAll(@ForAll long seed) {
    Random random = new Random(seed);
    TestGraph test = TestGraph.random(random, 30);
    PathRules drawn = test.randomRules(random);
    PathRules rules = new PathRules(drawn.starts(), drawn.edges(), null, null);
    NodeSet targets = TestGraph.someOf(test.nodes, random, 8);
    PathTree tree =
        new PathTree(TestGraph.stage(writer -> PathTree.write(test.graph, rules, writer)));

    Optional<PathSearch.Result> answer = tree.toTargets(targets);

    assertThat(answer.isPresent() || targets.size() > 1).isTrue();
    List<String> searched =
        describe(PathSearch.toTargets(test.graph, rules, targets, TestGraph.STORE));
    answer.ifPresent(result -> assertThat(describe(result)).isEqualTo(searched));
  }

  private static List<String> describe(PathSearch.Result result) {
    PathForest forest = result.forest();
    return result
        .targets()
        .intStream()
        .mapToObj(
            position ->
                startIndex(forest, position) + ": " + Arrays.toString(forest.nodes(position)))
        .toList();
  }

  private static int startIndex(PathForest forest, int position) {
    int first = position;
    while (forest.parent(first) != PathForest.NONE) {
      first = forest.parent(first);
    }
    return forest.startIndex(first);
  }
}
