package dev.heapql.graph.flow;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeBatch;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/**
 * Tests a cut from the roots' side, by a breadth-first search for paths that bypass it. It reads
 * only what the cut would leave alive, so the more a cut frees, the less the test costs.
 */
final class CutCheck {
  private static final int NO_PARENT = -1;

  private final Graph graph;
  private final EdgeFilter remaining;
  private final NodeSet targets;
  private final NodeSet bypasses;
  private final Bits seen;

  /** In the order of the search: pair(node, its parent's position). It has no targets. */
  private final LongStack queue;

  /** The positions whose nodes this search has added to the bypasses. */
  private final Bits traced;

  private long edgesRead;
  private long bypassCount;

  /**
   * @param remaining the edges that hold their targets, without those of the cut
   * @param bypasses takes the nodes of the paths that are found
   */
  CutCheck(Graph graph, EdgeFilter remaining, NodeSet targets, NodeSet bypasses, Scratch scratch) {
    this.graph = graph;
    this.remaining = remaining;
    this.targets = targets;
    this.bypasses = bypasses;
    this.seen = new Bits(graph.nodeCount() + 1);
    this.queue = scratch.stack(graph.nodeCount() + 1);
    this.traced = new Bits(graph.nodeCount() + 1);
  }

  /** Whether the search ends within its limits, and finds no bypass. To be called once. */
  boolean provesCut(long maxEdges, long maxBypasses) {
    EdgeBatch batch = new EdgeBatch(graph);
    queue.push(LongColumn.pair(graph.superRoot(), NO_PARENT));
    for (int first = 0; first < queue.size(); first += batch.size()) {
      batch.clear();
      while (!batch.isFull() && first + batch.size() < queue.size()) {
        batch.add(nodeAt(first + batch.size()));
      }
      batch.fetch();
      for (int i = 0; i < batch.size(); i++) {
        int node = batch.node(i);
        int end = batch.endEdge(i);
        for (int edge = batch.firstEdge(i); edge < end; edge++) {
          if (edgesRead == maxEdges || bypassCount == maxBypasses) {
            return false;
          }
          Job.checkpoint(edgesRead++);
          follow(first + i, node, edge);
        }
      }
    }
    return bypassCount == 0;
  }

  private void follow(int position, int source, int edge) {
    int node = graph.target(edge);
    if (seen.get(node) || !remaining.allows(source, edge)) {
      return;
    }
    if (targets.contains(node)) {
      addBypass(position, node);
    } else {
      seen.set(node);
      queue.push(LongColumn.pair(node, position));
    }
  }

  private void addBypass(int lastPosition, int target) {
    bypassCount++;
    bypasses.add(target);
    for (int at = lastPosition; at != NO_PARENT && traced.add(at); at = parentAt(at)) {
      bypasses.add(nodeAt(at));
    }
  }

  private int nodeAt(int position) {
    return LongColumn.high(queue.get(position));
  }

  private int parentAt(int position) {
    return LongColumn.low(queue.get(position));
  }
}
