package dev.heapql.graph.paths;

/**
 * A path, with the edge that it takes at each hop. The arrays must not be changed.
 *
 * @param startIndex where it begins, in {@link PathRules#starts}
 * @param nodes from the start to the target
 * @param edges one fewer than the nodes
 */
@SuppressWarnings("ArrayRecordComponent") // Paths can be millions of hops long.
public record Route(int startIndex, int[] nodes, int[] edges) {}
