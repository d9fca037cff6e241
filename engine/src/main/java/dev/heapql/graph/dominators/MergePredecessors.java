package dev.heapql.graph.dominators;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.SparseRows;
import dev.heapql.work.Parallel;
import java.util.function.IntConsumer;

/**
 * The predecessor lists of the merge nodes, which have several incoming edges. Only these make
 * dominators hard: a node with one edge to it is dominated by that edge's source, and a root by the
 * super-root.
 */
final class MergePredecessors {
  private final Graph graph;

  private final Bits roots;
  private final RankedBits mergeNodes;
  private final SparseRows sources;

  /** Lists those along the edges that a filter allows. It runs beside the depth-first search. */
  MergePredecessors(Graph graph, EdgeFilter edges, Scratch scratch) {
    this.graph = graph;
    this.roots = findRoots(edges);
    this.mergeNodes = new RankedBits(findMergeNodes());
    // One more key takes the zeros that are counted for the nodes after the last merge node.
    int keys = mergeNodes.count() + 1;
    this.sources = new SparseRows(keys, scratch);
    Parallel.sequentially(graph.storedEdgeCount(), this::count);
    sources.allocate(sources.placeKeys(0, keys, 0), scratch);
    fill(edges);
  }

  void forEachRoot(IntConsumer action) {
    for (int root = roots.next(0); root >= 0; root = roots.next(root + 1)) {
      action.accept(root);
    }
  }

  /** One for a merge node, else zero. */
  int countOf(int node) {
    return mergeNodes.bit(node);
  }

  /** The dense index of a merge node. */
  int indexOf(int mergeNode) {
    return mergeNodes.rank(mergeNode);
  }

  int firstSource(int index) {
    return sources.start(index);
  }

  int endSource(int index) {
    return sources.end(index);
  }

  int source(int position) {
    return sources.value(position);
  }

  /** Replaces each source with what a table has for it. */
  void renumberSources(IntColumn table) {
    sources.renumberValues(table);
  }

  private Bits findRoots(EdgeFilter edges) {
    Bits found = new Bits(graph.nodeCount());
    for (int edge = graph.firstEdge(graph.superRoot());
        edge < graph.endEdge(graph.superRoot());
        edge++) {
      if (edges.allows(graph.superRoot(), edge)) {
        found.set(graph.target(edge));
      }
    }
    return found;
  }

  /**
   * It ignores the edge filter, as a node that is wrongly taken for a merge node only costs a
   * little time.
   */
  private Bits findMergeNodes() {
    Bits once = new Bits(graph.nodeCount());
    Bits twice = new Bits(graph.nodeCount());
    Parallel.sequentially(
        graph.storedEdgeCount(), (from, to) -> markTargets(from, to, once, twice));
    twice.removeAll(roots);
    return twice;
  }

  private void markTargets(int fromEdge, int toEdge, Bits once, Bits twice) {
    for (int edge = fromEdge; edge < toEdge; edge++) {
      int target = graph.target(edge);
      twice.copyIfSet(once, target);
      once.set(target);
    }
  }

  private void count(int fromEdge, int toEdge) {
    for (int edge = fromEdge; edge < toEdge; edge++) {
      int target = graph.target(edge);
      // Adding zero is cheaper than a branch that cannot be predicted.
      sources.count(mergeNodes.rank(target), mergeNodes.bit(target));
    }
  }

  /**
   * Lists the sources. An edge that the filter rejects is listed as a self-loop, which affects no
   * dominator.
   */
  private void fill(EdgeFilter edges) {
    Filler filler = new Filler(edges);
    Parallel.sequentially(graph.superRoot() + 1, filler::addSources);
    filler.flush();
  }

  /**
   * Selects edges and stores them in separate branch-free loops, so that the cache misses overlap.
   */
  private final class Filler {
    private static final int BATCH = 1024;

    private final EdgeFilter edges;
    private final int[] pickedNodes = new int[BATCH];
    private final int[] pickedSources = new int[BATCH];
    private int picked;

    Filler(EdgeFilter edges) {
      this.edges = edges;
    }

    void addSources(int from, int to) {
      int edge = graph.firstEdge(from);
      for (int source = from; source < to; source++) {
        for (int end = graph.endEdge(source); edge < end; edge++) {
          pick(source, edge);
        }
      }
    }

    private void pick(int source, int edge) {
      int target = graph.target(edge);
      pickedNodes[picked] = mergeNodes.rank(target);
      pickedSources[picked] = edges.allows(source, edge) ? source : target;
      picked += mergeNodes.bit(target);
      if (picked == BATCH) {
        flush();
      }
    }

    void flush() {
      for (int i = 0; i < picked; i++) {
        sources.add(pickedNodes[i], pickedSources[i]);
      }
      picked = 0;
    }
  }
}
