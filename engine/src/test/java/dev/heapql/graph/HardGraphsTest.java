package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathSearch;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Shapes on which a recursive algorithm overflows its stack, or a quadratic one never ends. */
class HardGraphsTest {
  private static final EdgeFilter ALL = (source, edge) -> true;

  /** A graph whose root is node 0. Targets outside the graph are left out. */
  private static Graph graph(int nodes, IntFunction<int[]> targetsOf) {
    return TestGraph.write(
        nodes,
        sink ->
            node -> {
              for (int target : node == nodes ? new int[] {0} : targetsOf.apply(node)) {
                if (target >= 0 && target < nodes) {
                  sink.add(target, EdgeKind.ORDINARY);
                }
              }
            });
  }

  private static PathRules fromFirstNode() {
    return new PathRules(List.of(new PathRules.Start(0, false)), ALL, null, null);
  }

  @Test
  void aChainOfFiveMillion() {
    int nodes = 5_000_000;
    Graph graph = graph(nodes, node -> new int[] {node + 1});

    Dominators dominators = TestGraph.dominators(graph, node -> 1);
    DominatorTree tree =
        new DominatorTree(TestGraph.stage(writer -> DominatorTree.write(dominators, writer)));
    PathSearch.Result paths =
        PathSearch.toTargets(graph, fromFirstNode(), NodeSet.of(nodes, nodes - 1), TestGraph.STORE);

    assertThat(dominators.retained(1)).isEqualTo(nodes - 1);
    assertThat(dominators.dominator(nodes - 1)).isEqualTo(nodes - 2);
    assertThat(tree.subtree(10).count()).isEqualTo(nodes - 10);
    assertThat(paths.forest().nodes(paths.targets().getInt(0))).hasSize(nodes);
  }

  @Test
  void aLadderWithRungsBothWays() {
    int nodes = 1_000_001;
    Graph graph =
        graph(
            nodes,
            node ->
                node == 0
                    ? new int[] {1, 2}
                    : new int[] {node + 2, node % 2 == 1 ? node + 1 : node - 1});

    Dominators dominators = TestGraph.dominators(graph, node -> 1);

    assertThat(IntStream.range(1, nodes).map(dominators::dominator).distinct()).containsExactly(0);
  }

  /** Semi-NCA climbs the whole chain for each leaf, unless it can jump. */
  @Test
  void leavesHeldByBothEndsOfAChain() {
    int chain = 500_000;
    int[] nextAndLeaves =
        IntStream.concat(IntStream.of(1), IntStream.range(chain, 2 * chain)).toArray();
    int[] leaves = IntStream.range(chain, 2 * chain).toArray();
    Graph graph =
        graph(
            2 * chain,
            node ->
                node == 0
                    ? nextAndLeaves
                    : node == chain - 1 ? leaves : new int[] {node < chain ? node + 1 : -1});

    Dominators dominators = TestGraph.dominators(graph, node -> 1);

    assertThat(dominators.retained(1)).isEqualTo(chain - 1);
    assertThat(Arrays.stream(leaves).map(dominators::dominator).distinct()).containsExactly(0);
  }

  @Test
  void aRingLinkedBothWays() {
    int nodes = 1_000_000;
    Graph graph = graph(nodes, node -> new int[] {(node + 1) % nodes, (node + nodes - 1) % nodes});

    Dominators dominators = TestGraph.dominators(graph, node -> 1);

    assertThat(IntStream.range(1, nodes).mapToLong(dominators::retained).max()).hasValue(1);
  }

  /** Each hop leaves a target, and so takes a round of its own. */
  @Test
  void aChainOfTargets() {
    int nodes = 1_000_000;
    Graph graph = graph(nodes, node -> new int[] {node + 1});

    PathSearch.Result paths =
        PathSearch.toTargets(
            graph,
            fromFirstNode(),
            NodeSet.of(nodes, IntStream.range(0, nodes).toArray()),
            TestGraph.STORE);

    assertThat(paths.targets().size()).isEqualTo(nodes);
    assertThat(paths.forest().length(paths.targets().getInt(nodes - 1))).isEqualTo(nodes - 1);
  }

  @Test
  void nodesWithMoreEdgesThanTheWritersBuffer() {
    int nodes = 100_000;
    IntFunction<int[]> targetsOf =
        node ->
            IntStream.range(0, node % 40_000 == 7 ? 600_000 : 1)
                .map(i -> (node + i + 1) % nodes)
                .toArray();

    Graph graph = graph(nodes, targetsOf);
    Inbound inbound = TestGraph.inbound(graph);

    assertThat(
            IntStream.range(0, nodes)
                .filter(
                    node ->
                        !Arrays.equals(
                            targetsOf.apply(node),
                            IntStream.range(graph.firstEdge(node), graph.endEdge(node))
                                .map(graph::target)
                                .toArray())))
        .isEmpty();
    assertThat(
            IntStream.range(inbound.first(99_999), inbound.end(99_999))
                .map(inbound::source)
                .distinct())
        .containsExactly(7, 40_007, 80_007, 99_998);
  }
}
