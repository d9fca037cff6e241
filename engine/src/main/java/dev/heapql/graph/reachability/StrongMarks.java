package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;

/**
 * What a search along strong edges leaves behind. Any such search will do as the first round of
 * {@link Reachability}.
 *
 * @param nodes those that it reached, with room for the super-root
 * @param weakEdges pairs of a source and an edge: at least all that lead from those nodes to others
 */
public record StrongMarks(Bits nodes, LongStack weakEdges) {
  /** For a search that is yet to run. */
  public static StrongMarks empty(Graph graph, Scratch scratch) {
    return new StrongMarks(new Bits(graph.nodeCount() + 1), scratch.stack(graph.storedEdgeCount()));
  }

  /** Allows the edges that are at least so strong, and notes the others. Any threads may use it. */
  public EdgeFilter following(Graph graph, Strength weakest) {
    return (source, edge) -> graph.strength(source, edge).isAtLeast(weakest) || defer(source, edge);
  }

  private boolean defer(int source, int edge) {
    synchronized (weakEdges) {
      weakEdges.push(LongColumn.pair(source, edge));
    }
    return false;
  }
}
