package dev.heapql.graph.reachability;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Inbound;

/**
 * What keeps each node alive, seen from that node.
 *
 * <p>It agrees with {@link #edges}, and answers without reading all the edges of a source, which
 * may be an array of millions.
 */
public interface RetainingEdges {
  /** The edges that keep their targets alive. */
  EdgeFilter edges();

  /** Whether the super-root reaches a node. */
  boolean isHeld(int node);

  /** Whether one of the edges from a source to a target, of which there is at least one, counts. */
  boolean holds(int source, int target);

  /** The parent of a held node in some spanning tree. It is the super-root for every root. */
  int parent(int node);

  Inbound inbound();

  /** Whether {@link #parent} and {@link #inbound} answer without first building an index. */
  default boolean isIndexed() {
    return true;
  }
}
