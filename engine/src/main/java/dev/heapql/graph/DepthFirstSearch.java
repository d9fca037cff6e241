package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** Ranks the nodes in the order in which a depth-first search from the origin first meets them. */
final class DepthFirstSearch {
  /** The children of a node with more edges than this are taken in the order of their numbers. */
  private static final int WIDE = 512;

  private static final int SORTED_AT_ONCE = 1 << 20;

  private final Graph graph;
  private final EdgeFilter edges;
  private final Bits seen;

  /** Pairs of a node and the rank of a parent. The last to be pushed is the parent that counts. */
  private final LongStack pending;

  DepthFirstSearch(Graph graph, EdgeFilter edges, Scratch scratch) {
    this.graph = graph;
    this.edges = edges;
    this.seen = new Bits(graph.nodeCount());
    this.pending = scratch.stack(graph.edgeCount());
  }

  /**
   * Fills in, by rank, each node and its parent's rank. The origin has rank 0. Returns the number
   * of ranks.
   */
  int run(IntColumn nodes, IntColumn parents) {
    nodes.set(0, graph.origin());
    pushChildren(graph.origin(), 0);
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
    if (end - first > WIDE) {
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
   * A hash table scatters its entries. In order, they and all that they hold lie close together.
   */
  private void pushSorted(int node, int rank, int first, int end) {
    int[] targets = new int[Math.min(SORTED_AT_ONCE, end - first)];
    int edge = first;
    while (edge < end) {
      Job.checkpoint();
      int count = 0;
      for (; edge < end && count < targets.length; edge++) {
        if (!seen.get(graph.target(edge)) && edges.allows(node, edge)) {
          targets[count++] = graph.target(edge);
        }
      }
      IntArrays.radixSort(targets, 0, count);
      for (int i = count - 1; i >= 0; i--) {
        pending.push(LongColumn.pair(targets[i], rank));
      }
    }
  }
}
