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
    this.sources = new SparseRows(mergeNodes.count(), scratch);
    Picker picker = new Picker(edges);
    Parallel.sequentially(
        graph.storedEdgeCount(), (from, to) -> picker.pick(from, to, picker::count));
    sources.allocate(sources.placeKeys(0, mergeNodes.count(), 0), scratch);
    Parallel.sequentially(
        graph.storedEdgeCount(), (from, to) -> picker.pick(from, to, picker::list));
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

  /**
   * Picks the edges to merge nodes, a run at a time. Each step is a short loop without branches, so
   * that its cache misses overlap.
   */
  private final class Picker {
    private static final int RUN = 512;

    private final EdgeFilter filter;
    private final int[] targets = new int[RUN];
    private final long[] words = new long[RUN];

    // By edge that is picked.
    private final int[] edges = new int[RUN];
    private final int[] indexes = new int[RUN];
    private final int[] listed = new int[RUN];

    /** That of the last edge that was listed. */
    private int source;

    Picker(EdgeFilter filter) {
      this.filter = filter;
    }

    /** Gives the action the number that it picked from each run. */
    void pick(int fromEdge, int toEdge, IntConsumer action) {
      for (int first = fromEdge; first < toEdge; first += Math.min(RUN, toEdge - first)) {
        int count = Math.min(RUN, toEdge - first);
        readTargets(first, count);
        mergeNodes.readWords(targets, count, words);
        action.accept(keepMergeNodes(first, count));
      }
    }

    private void readTargets(int firstEdge, int count) {
      for (int i = 0; i < count; i++) {
        targets[i] = graph.target(firstEdge + i);
      }
    }

    private int keepMergeNodes(int firstEdge, int count) {
      int picked = 0;
      for (int i = 0; i < count; i++) {
        edges[picked] = firstEdge + i;
        indexes[picked] = RankedBits.rankIn(words[i], targets[i]);
        picked += RankedBits.bitIn(words[i], targets[i]);
      }
      return picked;
    }

    void count(int picked) {
      for (int i = 0; i < picked; i++) {
        sources.count(indexes[i]);
      }
    }

    void list(int picked) {
      findSources(picked);
      for (int i = 0; i < picked; i++) {
        sources.add(indexes[i], listed[i]);
      }
    }

    /** An edge that the filter rejects is listed as a self-loop, which affects no dominator. */
    private void findSources(int picked) {
      int node = source;
      int end = graph.endEdge(node);
      for (int i = 0; i < picked; i++) {
        while (end <= edges[i]) {
          end = graph.endEdge(++node);
        }
        listed[i] = filter.allows(node, edges[i]) ? node : graph.target(edges[i]);
      }
      source = node;
    }
  }
}
