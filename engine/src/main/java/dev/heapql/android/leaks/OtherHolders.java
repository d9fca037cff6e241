package dev.heapql.android.leaks;

import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.Strength;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;

/** Tells whether a leak would outlive the fix of the reference that its trace blames. */
final class OtherHolders {
  private final Snapshot snapshot;
  private final Graph graph;

  OtherHolders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
  }

  /**
   * It would not, exactly if all paths to it pass the first leaking object, and only one reference
   * leads to that from outside what it dominates.
   */
  boolean exist(Root root, int firstLeaking, int target) {
    if (!snapshot.reachability().isStrong(target)) {
      return false;
    }
    if (!dominates(firstLeaking, target)) {
      return true;
    }
    Inbound inbound = snapshot.inbound();
    int holders = root.heldByThread() && root.object() == firstLeaking ? 1 : 0;
    int previous = HeapObjects.NONE;
    for (int at = inbound.first(firstLeaking);
        at < inbound.end(firstLeaking) && holders < 2;
        at++) {
      int source = inbound.source(at);
      if (source != previous) {
        holders += referencesFrom(source, firstLeaking, root);
      }
      previous = source;
    }
    return holders > 1;
  }

  private int referencesFrom(int source, int held, Root root) {
    if (source == graph.superRoot()) {
      return 1;
    }
    if (!snapshot.reachability().isStrong(source) || dominates(held, source)) {
      return 0;
    }
    EdgeLookup edges = snapshot.edgeLookup();
    int count = 0;
    for (int edge = edges.first(source, held);
        edge != EdgeLookup.NONE;
        edge = edges.next(source, edge)) {
      // The locals of the thread that is to blame are freed with it.
      boolean ownLocal = source == root.thread() && graph.kind(edge).isLowPriority();
      count += graph.strength(source, edge) == Strength.STRONG && !ownLocal ? 1 : 0;
    }
    return count;
  }

  private boolean dominates(int node, int other) {
    DominatorTree tree = snapshot.dominatorTree();
    int place = tree.placeOf(node);
    return tree.placeOf(other) >= place && tree.placeOf(other) < tree.endOf(place);
  }
}
