package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.TestGraph.Edge;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every pass over a graph that is large enough to be shared out, with several numbers of threads,
 * against plain algorithms on one.
 */
class ThreadCountsTest {
  private static final int NODES = 6 * Parallel.BLOCK;
  private static final int HUBS = 2;

  private static final TestGraph GIVEN = heapLikeGraph(new Random(1));
  private static final BruteForce TRUTH = new BruteForce(GIVEN.graph);
  private static final int[] DOMINATORS = iterateDominators();

  /** Trees of neighbours, a wide table, far and weak edges, hubs, and some garbage. */
  private static TestGraph heapLikeGraph(Random random) {
    List<Edge> edges = new ArrayList<>(List.of(new Edge(NODES, HUBS, EdgeKind.ORDINARY)));
    for (int node = HUBS + 1; node < NODES; node++) {
      int holder = node % 4 == 0 ? HUBS : Math.max(HUBS, node - 1 - random.nextInt(3));
      if (random.nextInt(500) > 0) {
        edges.add(
            new Edge(
                holder, node, random.nextInt(100) == 0 ? EdgeKind.REFERENT : EdgeKind.ORDINARY));
      }
      if (random.nextInt(10) == 0) {
        edges.add(new Edge(node, HUBS + random.nextInt(NODES - HUBS), EdgeKind.ORDINARY));
      }
      edges.add(new Edge(node, random.nextInt(HUBS), EdgeKind.ORDINARY));
    }
    return new TestGraph(NODES, edges);
  }

  private static void withThreads(int threads, Runnable check) {
    new Job(threads, () -> {}, (stage, fraction) -> {})
        .call(
            () -> {
              check.run();
              return true;
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void edgesAndReferrers(int threads) {
    withThreads(
        threads,
        () -> {
          Graph graph = new TestGraph(NODES, GIVEN.edges).graph;
          Inbound inbound = TestGraph.inbound(graph);

          assertThat(IntStream.range(0, graph.storedEdgeCount()).map(graph::target).toArray())
              .isEqualTo(GIVEN.edges.stream().mapToInt(Edge::target).toArray());
          assertThat(
                  IntStream.range(0, NODES)
                      .flatMap(node -> IntStream.range(inbound.first(node), inbound.end(node)))
                      .map(inbound::source)
                      .toArray())
              .isEqualTo(
                  GIVEN.edges.stream()
                      .sorted(Comparator.comparingInt(Edge::target))
                      .mapToInt(Edge::source)
                      .toArray());
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void reachability(int threads) {
    withThreads(
        threads,
        () ->
            assertThat(
                    IntStream.range(0, NODES)
                        .mapToObj(TestGraph.reachability(GIVEN.graph)::of)
                        .toList())
                .isEqualTo(IntStream.range(0, NODES).mapToObj(TRUTH::strength).toList()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void dominators(int threads) {
    long[] retained = new long[NODES];
    for (int node = 0; node < NODES; node++) {
      for (int at = node; at != NODES && DOMINATORS[at] != Graph.NONE; at = DOMINATORS[at]) {
        retained[at]++;
      }
    }
    withThreads(
        threads,
        () -> {
          Dominators found = TestGraph.dominators(GIVEN.graph, node -> 1);

          assertThat(IntStream.range(0, NODES).map(found::dominator).toArray())
              .isEqualTo(
                  Arrays.stream(DOMINATORS, 0, NODES)
                      .map(node -> node == NODES ? Dominators.NONE : node)
                      .toArray());
          assertThat(IntStream.range(0, NODES).mapToLong(found::retained).toArray())
              .isEqualTo(retained);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64})
  void paths(int threads) {
    int[] parents = new int[NODES + 1];
    breadthFirst(parents);
    parents[HUBS] = PathForest.NONE;
    PathRules rules =
        new PathRules(List.of(new PathRules.Start(HUBS, false)), TRUTH::retains, null, null);
    withThreads(
        threads,
        () -> {
          PathTree tree =
              new PathTree(TestGraph.stage(writer -> PathTree.write(GIVEN.graph, rules, writer)));

          assertThat(IntStream.range(0, NODES).map(tree::parentOf).toArray())
              .isEqualTo(Arrays.copyOf(parents, NODES));
        });
  }

  /** Fills in the parents along the retaining edges, and returns the nodes in order. */
  private static List<Integer> breadthFirst(int[] parents) {
    Arrays.fill(parents, Graph.NONE);
    List<Integer> order = new ArrayList<>(List.of(NODES));
    for (int i = 0; i < order.size(); i++) {
      int source = order.get(i);
      for (int edge : GIVEN.graph.edgesOf(source).toArray()) {
        int target = GIVEN.graph.target(edge);
        if (parents[target] == Graph.NONE && TRUTH.retains(source, edge)) {
          parents[target] = source;
          order.add(target);
        }
      }
    }
    return order;
  }

  /** The iterative algorithm of Cooper, Harvey and Kennedy, from a breadth-first tree. */
  private static int[] iterateDominators() {
    int[] dominators = new int[NODES + 1];
    List<Integer> order = breadthFirst(dominators);
    int[] number = new int[NODES + 1];
    IntStream.range(0, order.size()).forEach(i -> number[order.get(i)] = i);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int edge = 0; edge < GIVEN.edges.size(); edge++) {
        Edge each = GIVEN.edges.get(edge);
        if (TRUTH.retains(each.source(), edge)) {
          int common = commonAncestor(each.source(), dominators[each.target()], dominators, number);
          changed |= common != dominators[each.target()];
          dominators[each.target()] = common;
        }
      }
    }
    return dominators;
  }

  private static int commonAncestor(int one, int other, int[] parents, int[] number) {
    int left = one;
    int right = other;
    while (left != right) {
      if (number[left] > number[right]) {
        left = parents[left];
      } else {
        right = parents[right];
      }
    }
    return left;
  }
}
