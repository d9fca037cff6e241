package dev.heapql.graph;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The definitions, written as plainly as they can be, with no thought for speed. */
public final class BruteForce {
  private final Graph graph;
  private final Strength[] strengths;

  public BruteForce(Graph graph) {
    this.graph = graph;
    this.strengths = new Strength[graph.nodeCount() + 1];
    Arrays.fill(strengths, Strength.UNREACHABLE);
    for (Strength strength : Strength.OF_REFERENCES) {
      reached((source, edge) -> graph.strength(source, edge).isAtLeast(strength)).stream()
          .filter(node -> strengths[node] == Strength.UNREACHABLE)
          .forEach(node -> strengths[node] = strength);
    }
  }

  public Strength strength(int node) {
    return strengths[node];
  }

  public boolean retains(int source, int edge) {
    Strength through = strength(source).weakest(graph.strength(source, edge));
    return through != Strength.UNREACHABLE && through == strength(graph.target(edge));
  }

  /** The super-root, and all that it reaches. */
  public BitSet reached(EdgeFilter filter) {
    BitSet reached = new BitSet();
    reached.set(graph.superRoot());
    Deque<Integer> pending = new ArrayDeque<>(List.of(graph.superRoot()));
    while (!pending.isEmpty()) {
      int source = pending.pop();
      for (int edge : graph.edgesOf(source).toArray()) {
        if (!reached.get(graph.target(edge)) && filter.allows(source, edge)) {
          reached.set(graph.target(edge));
          pending.push(graph.target(edge));
        }
      }
    }
    return reached;
  }

  /** The removed nodes, and those that lose their reachability without them and the edges. */
  public int[] lost(IntPredicate nodes, IntPredicate edges) {
    BitSet kept =
        reached(
            (source, edge) ->
                retains(source, edge) && !edges.test(edge) && !nodes.test(graph.target(edge)));
    return IntStream.range(0, graph.nodeCount())
        .filter(
            node -> nodes.test(node) || (strength(node) != Strength.UNREACHABLE && !kept.get(node)))
        .toArray();
  }

  /** A node and all that it dominates. */
  public int[] dominated(int dominator) {
    return lost(node -> node == dominator, edge -> false);
  }
}
