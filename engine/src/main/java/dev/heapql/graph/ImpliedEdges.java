package dev.heapql.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntUnaryOperator;

/**
 * The edges that are not stored: from an object to its class, where that class is a GC root. They
 * are a third of all edges, and change nothing for a search that starts at all roots.
 *
 * @param targetOf the target of a node's implied edge, or {@link Graph#NONE}
 * @param targets each node that is the target of some. The super-root holds them strongly
 */
public record ImpliedEdges(IntUnaryOperator targetOf, IntList targets) {
  public static final ImpliedEdges NONE = new ImpliedEdges(node -> Graph.NONE, IntList.of());
}
