package dev.heapql.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.reachability.Reachability;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each stage of the index, against its definition, on random graphs. */
class GraphStagesTest {
  private static long shallow(int node) {
    return 8 + node * 31L % 17;
  }

  @Property(tries = 200, seed = "1")
  void theGraphHasTheEdgesThatWereWritten(@ForAll long seed) {
    TestGraph test = TestGraph.random(new Random(seed), 70);
    Graph graph = test.graph;

    assertThat(
            IntStream.range(0, graph.storedEdgeCount())
                .mapToObj(
                    edge ->
                        new TestGraph.Edge(
                            graph.source(edge), graph.target(edge), graph.kind(edge))))
        .isEqualTo(test.edges);
  }

  @Property(tries = 200, seed = "2")
  void inboundListsTheSourceOfEachEdgeInOrder(@ForAll long seed) {
    TestGraph test = TestGraph.random(new Random(seed), 40);
    Inbound inbound = TestGraph.inbound(test.graph);

    for (int node : IntStream.range(0, test.nodes).toArray()) {
      assertThat(
              IntStream.range(inbound.first(node), inbound.end(node))
                  .map(inbound::source)
                  .toArray())
          .isEqualTo(
              IntStream.rangeClosed(0, test.nodes)
                  .flatMap(test.graph::edgesOf)
                  .filter(edge -> test.graph.target(edge) == node)
                  .map(test.graph::source)
                  .toArray());
    }
  }

  @Property(tries = 300, seed = "3")
  void reachabilityIsTheBestOfAllPathsWeakestEdges(@ForAll long seed) {
    Graph graph = TestGraph.random(new Random(seed), 70).graph;
    BruteForce truth = new BruteForce(graph);
    Reachability reachability = TestGraph.reachability(graph);

    for (int node = 0; node < graph.nodeCount(); node++) {
      assertThat(reachability.of(node)).isEqualTo(truth.strength(node));
    }
    for (int edge = 0; edge < graph.storedEdgeCount(); edge++) {
      int source = graph.source(edge);
      assertThat(reachability.retainingEdges().allows(source, edge))
          .isEqualTo(truth.retains(source, edge));
    }
    assertThat(reachability.reachableCount())
        .isEqualTo(truth.reached((source, edge) -> true).cardinality() - 1);
  }

  @Property(tries = 500, seed = "4")
  void aNodeDominatesWhatIsLostWithoutIt(@ForAll long seed) {
    Graph graph = TestGraph.random(new Random(seed), 70).graph;
    BruteForce truth = new BruteForce(graph);
    Dominators dominators = TestGraph.dominators(graph, GraphStagesTest::shallow);
    DominatorTree tree =
        new DominatorTree(TestGraph.stage(writer -> DominatorTree.write(dominators, writer)));
    int[] held =
        IntStream.range(0, graph.nodeCount())
            .filter(node -> truth.strength(node) != Strength.UNREACHABLE)
            .toArray();
    int[] nearest = nearestDominators(graph, truth, held);

    for (int node : IntStream.range(0, graph.nodeCount()).toArray()) {
      int[] dominated = truth.dominated(node);
      boolean isHeld = truth.strength(node) != Strength.UNREACHABLE;
      assertThat(dominators.dominator(node)).isEqualTo(nearest[node]);
      assertThat(dominators.retained(node)).isEqualTo(isHeld ? sizeOf(dominated) : 0);
      assertThat(tree.subtree(node).sorted().toArray()).isEqualTo(dominated);
      assertThat(
              IntStream.range(0, graph.nodeCount())
                  .filter(inner -> tree.dominates(node, inner))
                  .toArray())
          .isEqualTo(isHeld ? dominated : new int[0]);
      assertThat(tree.children(node).sorted().toArray())
          .isEqualTo(Arrays.stream(held).filter(child -> nearest[child] == node).toArray());
    }
    assertThat(IntStream.range(0, dominators.topCount()).map(dominators::top).sorted().toArray())
        .isEqualTo(Arrays.stream(held).filter(node -> nearest[node] == Dominators.NONE).toArray());
    assertThat(dominators.total()).isEqualTo(sizeOf(held));
  }

  /** Of a node's dominators, the nearest is the one that dominates least. */
  private static int[] nearestDominators(Graph graph, BruteForce truth, int[] held) {
    int[] nearest = new int[graph.nodeCount()];
    int[] fewest = new int[graph.nodeCount()];
    Arrays.fill(nearest, Dominators.NONE);
    Arrays.fill(fewest, Integer.MAX_VALUE);
    for (int dominator : held) {
      int[] dominated = truth.dominated(dominator);
      for (int node : dominated) {
        if (node != dominator && dominated.length < fewest[node]) {
          fewest[node] = dominated.length;
          nearest[node] = dominator;
        }
      }
    }
    return nearest;
  }

  private static long sizeOf(int[] nodes) {
    return Arrays.stream(nodes).mapToLong(GraphStagesTest::shallow).sum();
  }
}
