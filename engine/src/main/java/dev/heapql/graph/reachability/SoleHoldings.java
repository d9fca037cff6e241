package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;

/**
 * What is certainly lost with some nodes and edges: those nodes, and each to which the only edge is
 * lost. That is most of what a removal frees, and all threads can mark it with no look at a tree.
 *
 * @param lost with room for the super-root
 * @param shared the other nodes to which one of those has a retaining edge
 */
record SoleHoldings(Bits lost, Bits shared) {
  static SoleHoldings of(Graph graph, RetainingEdges retaining, NodeSet nodes, NodeSet edges) {
    Inbound inbound = retaining.inbound();
    EdgeFilter retains = retaining.edges();
    Bits lost = new Bits(graph.nodeCount() + 1);
    Bits shared = new Bits(graph.nodeCount() + 1);
    EdgeFilter holdsAlone =
        (source, edge) -> {
          int target = graph.target(edge);
          if (shared.get(target) || !retains.allows(source, edge)) {
            return false;
          }
          boolean isAlone = inbound.end(target) - inbound.first(target) == 1;
          if (!isAlone) {
            shared.addAtomically(target);
          }
          return isAlone;
        };
    Marker marker = new Marker(graph, lost);
    nodes.stream().forEach(marker::start);
    edges.stream()
        .filter(edge -> holdsAlone.allows(graph.source(edge), edge))
        .forEach(edge -> marker.start(graph.target(edge)));
    marker.markReachableBelowRoots(holdsAlone);
    return new SoleHoldings(lost, shared);
  }
}
