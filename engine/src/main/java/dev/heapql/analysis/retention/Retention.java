package dev.heapql.analysis.retention;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.graph.reachability.Marker;
import dev.heapql.graph.reachability.Removal;
import dev.heapql.graph.reachability.RetainingEdges;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Root;
import dev.heapql.store.LongColumn;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * What would be freed if objects, references or roots were removed. Any number of threads may use
 * it.
 */
public final class Retention {
  private final Snapshot snapshot;
  private final Graph graph;
  private final RetainingEdges retainingEdges;

  private Retention(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.retainingEdges = new HeapRetainingEdges(snapshot);
  }

  public static Retention of(Snapshot snapshot) {
    return snapshot.part(Retention.class, Retention::new);
  }

  /** The retained set: these objects, and all that would be freed with them. */
  public NodeSet retainedSet(NodeSet objects) {
    if (objects.size() == 1 && snapshot.hasDominators()) {
      NodeSet dominated = new NodeSet(graph.nodeCount());
      objects.stream().flatMap(snapshot.dominatorTree()::subtree).forEach(dominated::add);
      return dominated;
    }
    return lostWithout(objects, new NodeSet(graph.edgeCount()));
  }

  /** The size of the {@link #retainedSet}. */
  public long together(NodeSet objects) {
    if (objects.size() == 1) {
      return objects.stream().mapToLong(snapshot::retained).sum();
    }
    return retainedSet(objects).sum(snapshot.sizes()::shallow);
  }

  /** The sum of the retained sizes of the objects that no other of them dominates. */
  public long retainedLowerBound(NodeSet objects) {
    return ObjectSubset.of(snapshot, objects).retainedBy(id -> 0).get(0);
  }

  /** What would be freed if these references, named by their edges, were cleared. */
  public NodeSet freed(NodeSet edges) {
    return lostWithout(new NodeSet(graph.nodeCount()), edges);
  }

  /**
   * What would still be reachable, at least so strongly, without some roots and objects.
   *
   * @param pinned objects that stay, whatever holds them now
   */
  public Bits survivors(
      Predicate<Root> removedRoots, NodeSet removedObjects, NodeSet pinned, Strength through) {
    List<Root> kept = snapshot.roots().all().stream().filter(removedRoots.negate()).toList();
    NodeSet removedLocals = localsOtherThan(kept);
    Bits removed = removedObjects.toBits();
    Bits marked = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    pinned.stream().forEach(marker::start);
    for (Root root : kept) {
      if (!root.heldByThread()
          && root.strength().isAtLeast(through)
          && !removed.get(root.object())) {
        marker.start(root.object());
      }
    }
    marker.markReachable(
        (source, edge) ->
            !removed.get(graph.target(edge))
                && graph.strength(source, edge).isAtLeast(through)
                && !(graph.kind(edge) == EdgeKind.LOW_PRIORITY && removedLocals.contains(edge)));
    return marked;
  }

  /** The edges from threads to the locals that none of these roots stands for. */
  private NodeSet localsOtherThan(List<Root> kept) {
    LongSet keptLocals = new LongOpenHashSet();
    kept.stream()
        .filter(Root::heldByThread)
        .forEach(root -> keptLocals.add(LongColumn.pair(root.thread(), root.object())));
    NodeSet edges = new NodeSet(graph.edgeCount());
    Locals.of(snapshot)
        .filter(link -> !keptLocals.contains(LongColumn.pair(link.source(), link.target())))
        .forEach(link -> edges.add(link.edge()));
    return edges;
  }

  private NodeSet lostWithout(NodeSet objects, NodeSet edges) {
    return new Removal(graph, retainingEdges, objects, edges).lost();
  }
}
