package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.flow.EdgeRoles;
import dev.heapql.graph.flow.MinCut;
import dev.heapql.graph.reachability.RetainingEdges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Cuts in graphs much larger than the first network. Only an ordinary edge can be cleared. */
class MinCutTest {
  private static final int UNLIMITED = 1 << 20;
  private static final int LARGE = 1_000_000;

  /** A measure of the work: a network asks for the role of each edge that it takes. */
  private final LongAdder classifiedEdges = new LongAdder();

  @Property(tries = 600, seed = "9")
  void theCutIsThatOfAPlainMaximumFlowWhateverTheFirstNetwork(@ForAll long seed) {
    Random random = new Random(seed);
    Graph graph = clusters(random);
    NodeSet entries = TestGraph.someOf(graph.nodeCount(), random, 2 + random.nextInt(10));
    EdgeFilter retains = new BruteForce(graph)::retains;
    MinCut minCut = minCut(graph, retains, entries::contains);
    NodeSet targets =
        TestGraph.someOf(
                graph.nodeCount(), random, 1 + random.nextInt(random.nextBoolean() ? 4 : 80))
            .map(graph.nodeCount(), node -> minCut.isPinned(node) ? -1 : node);

    int[] expected = nearestCut(graph, retains, entries, targets);

    for (int budget : new int[] {1, 2, 5, 20, 10_000}) {
      assertThat(minCut.cut(targets, budget).toArray()).containsExactly(expected);
    }
  }

  /** Dense clusters, with few edges between them, so that the cut may be anywhere. */
  private static Graph clusters(Random random) {
    int size = 1 + random.nextInt(60);
    int nodes = size * (1 + random.nextInt(4)) + 1;
    List<TestGraph.Edge> edges = new ArrayList<>();
    edges.add(new TestGraph.Edge(nodes, nodes - 1, EdgeKind.ORDINARY));
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      edges.add(new TestGraph.Edge(nodes - 1, random.nextInt(nodes), EdgeKind.ORDINARY));
    }
    for (int i = (1 + random.nextInt(6)) * nodes; i > 0; i--) {
      int source = random.nextInt(nodes - 1);
      int target =
          random.nextInt(40) == 0
              ? random.nextInt(nodes)
              : source - source % size + random.nextInt(size);
      EdgeKind kind =
          switch (random.nextInt(12)) {
            case 0, 1 -> EdgeKind.LOW_PRIORITY;
            case 2 -> EdgeKind.REFERENT;
            default -> EdgeKind.ORDINARY;
          };
      edges.add(new TestGraph.Edge(source, target, kind));
    }
    return new TestGraph(nodes, edges).graph;
  }

  /**
   * Ford-Fulkerson on a matrix, from the targets to the super-root. An entry's clearable edges
   * leave a second vertex, which it holds by a single edge.
   */
  private static int[] nearestCut(
      Graph graph, EdgeFilter retains, NodeSet entries, NodeSet targets) {
    int nodes = graph.nodeCount() + 1;
    int allTargets = 2 * nodes;
    int[][] residual = new int[allTargets + 1][allTargets + 1];
    targets.stream().forEach(target -> residual[allTargets][target] = UNLIMITED);
    entries.stream().forEach(entry -> residual[nodes + entry][entry] = 1);
    int[] edges =
        IntStream.rangeClosed(0, graph.nodeCount())
            .flatMap(graph::edgesOf)
            .filter(edge -> retains.allows(graph.source(edge), edge))
            .toArray();
    for (int edge : edges) {
      int source = graph.source(edge);
      if (source == graph.superRoot() || graph.kind(edge) != EdgeKind.ORDINARY) {
        residual[graph.target(edge)][source] += UNLIMITED;
      } else if (entries.contains(source)) {
        residual[graph.target(edge)][nodes + source] += UNLIMITED;
      } else {
        residual[graph.target(edge)][source]++;
      }
    }
    boolean[] near = new boolean[allTargets + 1];
    while (augment(residual, allTargets, graph.superRoot(), near)) {
      Arrays.fill(near, false);
    }
    return Arrays.stream(edges)
        .filter(edge -> near[graph.target(edge)] && !near[graph.source(edge)])
        .toArray();
  }

  private static boolean augment(int[][] residual, int from, int to, boolean[] seen) {
    seen[from] = true;
    for (int next = 0; next < seen.length && from != to; next++) {
      if (residual[from][next] > 0 && !seen[next] && augment(residual, next, to, seen)) {
        residual[from][next]--;
        residual[next][from]++;
        return true;
      }
    }
    return from == to;
  }

  @Example
  void aTangleThatOneEdgeHoldsIsHardlyRead() {
    assertCutsTheRootsEdges(tangle(), node -> node % 10_000 == 77);
  }

  @Example
  void manyTargetsAreSampled() {
    assertCutsTheRootsEdges(tangle(), node -> node % 2 == 0);
  }

  /** No path of the spanning tree leads from the second holder to the targets' surroundings. */
  @Example
  void aDistantHolderIsFoundFromTheRoots() {
    int chain = 100;
    Graph graph =
        graph(
            LARGE + chain,
            node ->
                node == 0
                    ? new int[] {1, LARGE + chain - 1}
                    : node < LARGE ? neighbours(node) : new int[] {node - 1, node - 1, node - 1});

    assertCutsTheRootsEdges(graph, node -> node % 10_000 == 77 && node < LARGE);
  }

  /** Both sides are large, so the check gives up on the first networks. */
  @Example
  void aTangleBesideAnotherIsHardlyRead() {
    Graph graph =
        graph(
            2 * LARGE,
            node ->
                node == 0
                    ? new int[] {1, LARGE + 1}
                    : Arrays.stream(neighbours(node)).map(n -> n + node / LARGE * LARGE).toArray());
    MinCut minCut = minCut(graph, (source, edge) -> true, node -> false);

    assertThat(minCut.cut(NodeSet.of(graph.nodeCount(), 77)).toArray()).containsExactly(0);
    assertThat(classifiedEdges.sum()).isLessThan(graph.edgeCount() / 10);
  }

  private void assertCutsTheRootsEdges(Graph graph, IntPredicate isTarget) {
    int[] targets = IntStream.range(2, graph.nodeCount()).filter(isTarget).toArray();
    MinCut minCut = minCut(graph, (source, edge) -> true, node -> false);

    assertThat(minCut.cut(NodeSet.of(graph.nodeCount(), targets)).toArray())
        .containsExactly(IntStream.range(graph.firstEdge(0), graph.endEdge(0)).toArray());
    assertThat(classifiedEdges.sum()).isLessThan(graph.edgeCount() / 10);
  }

  private static Graph tangle() {
    return graph(LARGE, node -> node == 0 ? new int[] {1} : neighbours(node));
  }

  /** The edges of a de Bruijn graph, in which every node soon leads to every other. */
  private static int[] neighbours(int node) {
    return IntStream.range(0, 4).map(i -> (4 * node + i) % LARGE).toArray();
  }

  /** A graph whose root is node 0. */
  private static Graph graph(int nodes, IntFunction<int[]> targetsOf) {
    return TestGraph.write(
        nodes,
        sink ->
            node -> {
              for (int target : node == nodes ? new int[] {0} : targetsOf.apply(node)) {
                sink.add(target, EdgeKind.ORDINARY);
              }
            });
  }

  private MinCut minCut(Graph graph, EdgeFilter retains, IntPredicate isEntry) {
    EdgeRoles roles =
        new EdgeRoles() {
          @Override
          public Role roleOf(int source, int edge) {
            classifiedEdges.increment();
            return graph.kind(edge) == EdgeKind.ORDINARY ? Role.CLEARABLE : Role.FIXED;
          }

          @Override
          public boolean isInternal(int node) {
            return isEntry.test(node);
          }

          @Override
          public boolean isEntry(int node) {
            return isEntry.test(node);
          }
        };
    return new MinCut(
        graph,
        new Retaining(retains, breadthFirstParents(graph, retains), TestGraph.inbound(graph)),
        roles,
        new EdgeLookup(graph, TestGraph.STORE),
        TestGraph.STORE);
  }

  private static int[] breadthFirstParents(Graph graph, EdgeFilter retains) {
    int[] parents = new int[graph.nodeCount()];
    Arrays.fill(parents, -1);
    Deque<Integer> pending = new ArrayDeque<>(List.of(graph.superRoot()));
    while (!pending.isEmpty()) {
      int source = pending.remove();
      for (int edge : graph.edgesOf(source).toArray()) {
        if (parents[graph.target(edge)] < 0 && retains.allows(source, edge)) {
          parents[graph.target(edge)] = source;
          pending.add(graph.target(edge));
        }
      }
    }
    return parents;
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Retaining(EdgeFilter edges, int[] parents, Inbound inbound)
      implements RetainingEdges {
    @Override
    public boolean isHeld(int node) {
      return parents[node] >= 0;
    }

    @Override
    public boolean holds(int source, int target) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int parent(int node) {
      return parents[node];
    }
  }
}
