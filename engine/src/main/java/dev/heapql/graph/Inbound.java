package dev.heapql.graph;

import dev.heapql.store.CountingSort;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import java.util.function.IntConsumer;

/**
 * The transposed graph: each node's predecessors, in ascending order, once for each edge.
 *
 * <pre>
 * referrers.starts   packed[objects + 1]   predecessors of i are sources[starts[i] .. starts[i + 1])
 * referrers.sources  packed[inboundEdges]  object ids, or the super-root for a GC root
 * </pre>
 */
public final class Inbound {
  private final PackedColumn starts;
  private final PackedColumn sources;

  public Inbound(Stage stage) {
    this.starts = stage.packed("starts");
    this.sources = stage.packed("sources");
  }

  public static void write(Graph graph, StageWriter stage) {
    CountingSort.Pairs edges = into -> (from, to) -> listEdges(graph, from, to, into);
    Job.phase(0.8);
    CountingSort.sort(graph.nodeCount(), graph.superRoot() + 1, edges, stage.scratch())
        .write(stage, "starts", "sources");
  }

  private static void listEdges(Graph graph, int from, int to, CountingSort.Feeder into) {
    int edge = graph.firstEdge(from);
    for (int source = from; source < to; source++) {
      for (int end = graph.endEdge(source); edge < end; edge++) {
        into.add(graph.target(edge), source);
      }
      int implied = graph.impliedEdge(source);
      if (implied != Graph.NONE) {
        into.add(graph.target(implied), source);
      }
    }
  }

  public int first(int node) {
    return starts.getInt(node);
  }

  public int end(int node) {
    return starts.getInt(node + 1);
  }

  /**
   * The source at an index from {@link #first} up to {@link #end}. It is the super-root for a root.
   */
  public int source(int index) {
    return sources.getInt(index);
  }

  /** Visits each source of a node once, however many edges it has to it. */
  public void forEachDistinct(int node, IntConsumer action) {
    int previous = Graph.NONE;
    int end = end(node);
    for (int index = first(node); index < end; index++) {
      Job.checkpoint(index);
      int source = source(index);
      if (source != previous) {
        action.accept(source);
      }
      previous = source;
    }
  }
}
