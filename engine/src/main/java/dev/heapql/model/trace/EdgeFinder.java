package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.References;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Lazy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the edge from one object to another, and the slot that it comes from.
 *
 * <p>A million paths may pass through one array of a million elements, so an object with many edges
 * gets an index.
 */
final class EdgeFinder {
  private static final int MOST_EDGES_TO_SCAN = 2048;
  private static final int MOST_INDEXES = 1024;

  private final Snapshot snapshot;
  private final Graph graph;
  private final References references;
  private final EdgeLookup lookup;
  private final Map<Integer, Lazy<IntColumn>> slotsBySource = new ConcurrentHashMap<>();

  EdgeFinder(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.references = snapshot.references();
    this.lookup = snapshot.edgeLookup();
  }

  /** Of parallel edges, the first of those that are allowed, strongest, and not of low priority. */
  int edge(int source, int target, EdgeFilter allowed) {
    int best = lookup.first(source, target);
    if (best == EdgeLookup.NONE) {
      throw new IllegalArgumentException("No reference from " + source + " to " + target);
    }
    int edge = best;
    while (edge != EdgeLookup.NONE && penalty(source, best, allowed) > 0) {
      best = penalty(source, edge, allowed) < penalty(source, best, allowed) ? edge : best;
      edge = lookup.next(source, edge);
    }
    return best;
  }

  int slot(int source, int edge) {
    if (graph.kind(edge) == EdgeKind.CLASS) {
      return References.CLASS;
    }
    int first = graph.firstEdge(source);
    int count = graph.endEdge(source) - first;
    return count > MOST_EDGES_TO_SCAN
        ? slotsOf(source).get(edge - first)
        : references.slotOf(source, edge - first, count);
  }

  private int penalty(int source, int edge, EdgeFilter allowed) {
    EdgeKind kind = graph.kind(edge);
    int ofKind = kind == EdgeKind.REFERENT ? 2 : kind.isLowPriority() ? 1 : 0;
    return allowed.allows(source, edge) ? ofKind : ofKind + 3;
  }

  private IntColumn slotsOf(int source) {
    Lazy<IntColumn> slots = slotsBySource.get(source);
    if (slots == null) {
      if (slotsBySource.size() >= MOST_INDEXES) {
        slotsBySource.clear();
      }
      slots = slotsBySource.computeIfAbsent(source, absent -> new Lazy<>(() -> listSlots(source)));
    }
    return slots.get();
  }

  private IntColumn listSlots(int source) {
    try (Scratch scratch = snapshot.store().scratch()) {
      IntColumn slots = scratch.ints(graph.endEdge(source) - graph.firstEdge(source));
      int[] filled = {0};
      references.forEach(source, (target, kind, slot) -> slots.set(filled[0]++, slot));
      scratch.detach();
      return slots;
    }
  }
}
