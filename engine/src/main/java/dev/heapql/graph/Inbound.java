package dev.heapql.graph;

import dev.heapql.store.CountingSort;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * The transposed graph: each node's predecessors, in ascending order, once for each edge.
 *
 * <pre>
 * referrers.starts   int[objects + 2]  predecessors of i are sources[starts[i] .. starts[i + 1])
 * referrers.sources  int[edges]        object ids, or the super-root for a GC root
 * </pre>
 */
public final class Inbound {
  private final CountingSort starts;
  private final IntColumn sources;

  public Inbound(Stage stage) {
    this.starts = new CountingSort(stage.ints("starts"));
    this.sources = stage.ints("sources");
  }

  /** A counting sort. Each thread reads all edges, and takes those into its own range of nodes. */
  public static void write(Graph graph, StageWriter stage) {
    int nodes = graph.nodeCount();
    int shares = Math.min(Job.current().threads(), Math.min(4, Parallel.blocks(nodes)));
    IntUnaryOperator shareStart = share -> (int) ((long) nodes * share / shares);
    CountingSort starts = new CountingSort(stage.ints("starts", CountingSort.columnLength(nodes)));
    IntColumn sources = stage.ints("sources", graph.edgeCount());
    Job.phase(0.3);
    Parallel.forEach(
        shares,
        share ->
            count(graph, starts, shareStart.applyAsInt(share), shareStart.applyAsInt(share + 1)));
    starts.computeOffsets();
    Job.phase(0.95);
    Parallel.forEach(
        shares,
        share ->
            fill(
                graph,
                starts,
                sources,
                shareStart.applyAsInt(share),
                shareStart.applyAsInt(share + 1)));
  }

  private static void count(Graph graph, CountingSort starts, int from, int to) {
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      Job.checkpoint(edge, graph.edgeCount());
      int target = graph.target(edge);
      if (target >= from && target < to) {
        starts.count(target, 1);
      }
    }
  }

  private static void fill(Graph graph, CountingSort starts, IntColumn sources, int from, int to) {
    for (int source = 0; source <= graph.superRoot(); source++) {
      Job.checkpoint(source, graph.superRoot());
      int end = graph.endEdge(source);
      for (int edge = graph.firstEdge(source); edge < end; edge++) {
        int target = graph.target(edge);
        if (target >= from && target < to) {
          sources.set(starts.nextSlot(target), source);
        }
      }
    }
  }

  public int first(int node) {
    return starts.start(node);
  }

  public int end(int node) {
    return starts.end(node);
  }

  /**
   * The source at an index from {@link #first} up to {@link #end}. It is the super-root for a root.
   */
  public int source(int index) {
    return sources.get(index);
  }

  /** Visits each source of a node once, however many edges it has to it. */
  public void forEachDistinct(int node, IntConsumer action) {
    int first = first(node);
    int end = end(node);
    for (int index = first; index < end; index++) {
      Job.checkpoint(index);
      if (index == first || source(index) != source(index - 1)) {
        action.accept(source(index));
      }
    }
  }
}
