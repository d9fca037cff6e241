package dev.heapql.graph.dominators;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;

/**
 * Numbers the nodes in the preorder of a depth-first search from the super-root. That number is a
 * node's <i>rank</i>.
 */
final class DepthFirstSearch {
  /** A node is wide if it has an edge for one in so many nodes. That pays for a sweep over all. */
  private static final int NODES_PER_EDGE = 512;

  private final Graph graph;
  private final EdgeFilter edges;
  private final Bits seen;
  private final Bits childrenOfWide;
  private final int mostNarrowEdges;

  /** Pairs of a node and the rank of a parent. The last to be pushed is the parent that counts. */
  private final LongStack pending;

  /** It sets the nodes that it reaches in {@code seen}, which has room for the super-root. */
  DepthFirstSearch(Graph graph, EdgeFilter edges, Bits seen, Scratch scratch) {
    this.graph = graph;
    this.edges = edges;
    this.seen = seen;
    this.childrenOfWide = new Bits(graph.nodeCount());
    this.mostNarrowEdges = graph.nodeCount() / NODES_PER_EDGE;
    this.pending = scratch.stack(graph.storedEdgeCount());
  }

  /**
   * Fills in, by rank, each node and its parent's rank. The super-root has rank 0. Returns the
   * number of ranks.
   */
  int run(IntColumn nodes, IntColumn parents) {
    seen.set(graph.superRoot());
    nodes.set(0, graph.superRoot());
    pushChildren(graph.superRoot(), 0);
    int ranks = 1;
    while (!pending.isEmpty()) {
      Job.progress(ranks, nodes.length());
      ranks = rankSome(ranks, nodes, parents);
    }
    return ranks;
  }

  private int rankSome(int firstRank, IntColumn nodes, IntColumn parents) {
    int rank = firstRank;
    for (int step = 0; step < Parallel.BLOCK && !pending.isEmpty(); step++) {
      long next = pending.pop();
      int node = LongColumn.high(next);
      if (seen.add(node)) {
        nodes.set(rank, node);
        parents.set(rank, LongColumn.low(next));
        pushChildren(node, rank++);
      }
    }
    return rank;
  }

  private void pushChildren(int node, int rank) {
    int first = graph.firstEdge(node);
    int end = graph.endEdge(node);
    if (end - first > mostNarrowEdges) {
      pushSorted(node, rank, first, end);
      return;
    }
    for (int edge = end - 1; edge >= first; edge--) {
      int target = graph.target(edge);
      if (!seen.get(target) && edges.allows(node, edge)) {
        pending.push(LongColumn.pair(target, rank));
      }
    }
  }

  /**
   * Visits a wide node's children in address order, for locality: a hash table scatters its
   * entries, but each lies close to what it references.
   */
  private void pushSorted(int node, int rank, int first, int end) {
    for (int edge = first; edge < end; edge++) {
      Job.checkpoint(edge);
      if (!seen.get(graph.target(edge)) && edges.allows(node, edge)) {
        childrenOfWide.set(graph.target(edge));
      }
    }
    int child = childrenOfWide.previous(graph.nodeCount() - 1);
    while (child >= 0) {
      Job.checkpoint(pending.size());
      pending.push(LongColumn.pair(child, rank));
      childrenOfWide.clear(child);
      child = childrenOfWide.previous(child);
    }
  }
}
