package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeBatch;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;

/**
 * The mark phase of a tracing collector: marks what some nodes reach along the edges that a filter
 * allows.
 */
public final class Marker {
  private final Graph graph;
  private final Bits marked;
  private final MarkStack pending;
  private final EdgeBatch batch;
  private long expanded;

  /** The bits must have room for the super-root. Nodes that are marked already stop the marking. */
  public Marker(Graph graph, Bits marked) {
    this.graph = graph;
    this.marked = marked;
    this.pending = new MarkStack(graph.nodeCount() + 1);
    this.batch = new EdgeBatch(graph);
  }

  public void start(int node) {
    if (marked.add(node)) {
      pending.add(node);
    }
  }

  /** Follows edges from the started nodes. The filter sees only those to unmarked nodes. */
  public void markReachable(EdgeFilter filter) {
    while (!pending.isEmpty()) {
      Job.progress(expanded, graph.nodeCount());
      long pause = expanded + Parallel.BLOCK;
      while (expanded < pause && !pending.isEmpty()) {
        expandBatch(filter);
      }
    }
  }

  private void expandBatch(EdgeFilter filter) {
    batch.clear();
    pending.takeInto(batch);
    batch.fetch();
    expanded += batch.size();
    for (int i = 0; i < batch.size(); i++) {
      expand(batch.node(i), batch.firstEdge(i), batch.endEdge(i), filter);
    }
  }

  private void expand(int node, int firstEdge, int endEdge, EdgeFilter filter) {
    for (int edge = firstEdge; edge < endEdge; edge++) {
      int target = graph.target(edge);
      if (!marked.get(target) && filter.allows(node, edge)) {
        marked.set(target);
        pending.add(target);
      }
    }
  }
}
