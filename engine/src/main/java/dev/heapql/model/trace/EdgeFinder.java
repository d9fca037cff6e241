package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.model.References;
import dev.heapql.model.Snapshot;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the edge from one object to another, and the slot that it comes from.
 *
 * <p>A million paths may pass through one array of a million elements, so an object with many edges
 * gets an index.
 */
final class EdgeFinder {
  private static final int NO_EDGE = -1;
  private static final int MOST_EDGES_TO_SCAN = 2048;
  private static final int MOST_INDEXES = 1024;

  private final Snapshot snapshot;
  private final Graph graph;
  private final References references;
  private final Map<Integer, Lazy<Index>> indexes = new ConcurrentHashMap<>();

  EdgeFinder(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.references = snapshot.references();
  }

  /** Of parallel edges, the first of those that are allowed, strongest, and no last resort. */
  int edge(int source, int target, EdgeFilter allowed) {
    int first = graph.firstEdge(source);
    int end = graph.endEdge(source);
    int best = NO_EDGE;
    if (end - first > MOST_EDGES_TO_SCAN) {
      Index index = indexOf(source);
      int edge = index.firstEdgeTo(target);
      while (edge != NO_EDGE && (best == NO_EDGE || flaws(source, best, allowed) > 0)) {
        best = better(source, best, edge, allowed);
        edge = index.nextParallel(edge);
      }
    } else {
      for (int edge = first; edge < end; edge++) {
        if (graph.target(edge) == target) {
          best = better(source, best, edge, allowed);
        }
      }
    }
    if (best == NO_EDGE) {
      throw new IllegalArgumentException("No reference from " + source + " to " + target);
    }
    return best;
  }

  int slot(int source, int edge) {
    int first = graph.firstEdge(source);
    int count = graph.endEdge(source) - first;
    return count > MOST_EDGES_TO_SCAN
        ? indexOf(source).slots.get(edge - first)
        : references.slotOf(source, edge - first, count);
  }

  private int better(int source, int best, int edge, EdgeFilter allowed) {
    return best == NO_EDGE || flaws(source, edge, allowed) < flaws(source, best, allowed)
        ? edge
        : best;
  }

  private int flaws(int source, int edge, EdgeFilter allowed) {
    EdgeKind kind = graph.kind(edge);
    int ofKind = kind == EdgeKind.REFERENT ? 2 : kind.isLastResort() ? 1 : 0;
    return allowed.allows(source, edge) ? ofKind : ofKind + 3;
  }

  private Index indexOf(int source) {
    Lazy<Index> index = indexes.get(source);
    if (index == null) {
      if (indexes.size() >= MOST_INDEXES) {
        indexes.clear();
      }
      index = indexes.computeIfAbsent(source, absent -> new Lazy<>(() -> buildIndex(source)));
    }
    return index.get();
  }

  private Index buildIndex(int source) {
    try (Scratch scratch = snapshot.store().scratch()) {
      Index index = new Index(source, scratch);
      scratch.detach();
      return index;
    }
  }

  /** A chained hash table of one object's edges, by target. It stores edges plus one. */
  private final class Index {
    final IntColumn slots;
    private final IntColumn buckets;
    private final IntColumn successors;
    private final int first;

    Index(int source, Scratch scratch) {
      this.first = graph.firstEdge(source);
      int count = graph.endEdge(source) - first;
      this.slots = scratch.ints(count);
      this.successors = scratch.ints(count);
      this.buckets = scratch.ints(count);
      int[] filled = {0};
      references.forEach(source, (target, kind, slot) -> slots.set(filled[0]++, slot));
      for (int offset = count - 1; offset >= 0; offset--) {
        Job.checkpoint(offset);
        int bucket = bucketOf(graph.target(first + offset));
        successors.set(offset, buckets.get(bucket));
        buckets.set(bucket, first + offset + 1);
      }
    }

    int firstEdgeTo(int target) {
      return seek(buckets.get(bucketOf(target)) - 1, target);
    }

    int nextParallel(int edge) {
      return seek(successors.get(edge - first) - 1, graph.target(edge));
    }

    private int seek(int from, int target) {
      int edge = from;
      while (edge != NO_EDGE && graph.target(edge) != target) {
        edge = successors.get(edge - first) - 1;
      }
      return edge;
    }

    private int bucketOf(int target) {
      return Math.floorMod(HashCommon.mix(target), buckets.length());
    }
  }
}
