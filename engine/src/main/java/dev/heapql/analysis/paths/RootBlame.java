package dev.heapql.analysis.paths;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.graph.reachability.Marker;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Job;

/**
 * Computes what would be alive without some roots, so that no path from them passes it.
 *
 * <p>An <i>anchor</i> is a running thread, or a class whose static fields count as roots. It is
 * <i>own</i> if the roots {@linkplain Anchors stand for it}, and <i>foreign</i> if not. Alive
 * anyway are classes, loaders, running threads, and what a foreign anchor holds strongly by a path
 * that avoids the starts, the targets and what a {@code via} names. That path may pass only one
 * <i>singleton</i>, an object in a static field of an own class: the main thread reaches nearly
 * every singleton through some other, and no static would be to blame for anything.
 */
final class RootBlame {
  private final Graph graph;
  private final VmObjects vm;
  private final Listener listener;
  private final NodeSet opened;
  private final NodeSet own;

  /** The objects of the other roots. Being alive anyway does not keep these from starting paths. */
  private final NodeSet plainStarts;

  /** Where the path from an anchor ends without holding anything. */
  private final NodeSet exempt;

  /** Foreign classes and threads that are among the roots' objects. They lead nowhere. */
  private final NodeSet deadEnds;

  private final NodeSet heldByForeign;

  /** The own anchors and what they hold, if there are plain starts to keep out of that. */
  private final NodeSet heldByOwn;

  /** Called on any thread for each object that an anchor reaches, with a predecessor on the way. */
  interface Listener {
    void held(int holder, int object);
  }

  RootBlame(Snapshot snapshot, PathQuery query, Listener listener) {
    this.graph = snapshot.graph();
    this.vm = VmObjects.of(snapshot);
    this.listener = listener;
    this.opened = vm.openedBy(query.via());
    Anchors anchors = Anchors.of(snapshot, query, opened);
    this.own = anchors.own();
    NodeSet starts = new NodeSet(graph.nodeCount());
    requireNonNull(query.from()).roots().forEach(root -> starts.add(root.object()));
    this.plainStarts = starts.minus(vm.classes()).minus(vm.runningThreads());
    this.deadEnds = starts.minus(plainStarts).minus(own).minus(opened);
    this.exempt = query.targets().plus(opened).plus(own).plus(plainStarts);
    this.heldByForeign = markFromForeign(anchors.foreign().minus(exempt));
    this.heldByOwn =
        own.isEmpty() || plainStarts.isEmpty() ? new NodeSet(graph.nodeCount()) : markFromOwn();
  }

  Barriers barriers() {
    NodeSet closed = heldByForeign.plus(alwaysAlive().minus(opened).plus(own));
    return new Barriers(own.intersect(vm.classes()), closed, this::allows);
  }

  boolean isHeldByForeign(int object) {
    return heldByForeign.contains(object);
  }

  boolean isHeldByOwn(int object) {
    return heldByOwn.contains(object);
  }

  /**
   * Whether a path from a plain start would here enter what an own anchor holds. The target has its
   * path from that anchor, which is the root to blame.
   */
  boolean intrudes(int source, int edge) {
    return !heldByOwn.isEmpty() && isHeldByOwn(graph.target(edge)) && !isHeldByOwn(source);
  }

  private NodeSet alwaysAlive() {
    return vm.classesAndLoaders().plus(vm.runningThreads());
  }

  private boolean allows(int source, int edge) {
    return !intrudes(source, edge) && (deadEnds.isEmpty() || !deadEnds.contains(source));
  }

  private NodeSet markFromForeign(NodeSet foreign) {
    Bits singletons = singletons();
    Bits firstSingletons = new Bits(graph.nodeCount());
    Bits marked = exempt.copyToBits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    foreign.stream().forEach(marker::start);
    marker.markReachable(
        (source, edge) -> {
          int target = graph.target(edge);
          if (!singletons.get(target)) {
            return holds(source, edge);
          }
          if (!firstSingletons.get(target) && holds(source, edge)) {
            firstSingletons.addAtomically(target);
          }
          return false;
        });
    NodeSet.wrap(graph.nodeCount(), firstSingletons).stream().forEach(marker::start);
    marker.markReachable(
        (source, edge) -> !singletons.get(graph.target(edge)) && holds(source, edge));
    return NodeSet.wrap(graph.nodeCount(), marked).minus(exempt);
  }

  private NodeSet markFromOwn() {
    NodeSet stops = exempt.plus(alwaysAlive()).plus(heldByForeign).minus(opened).minus(own);
    Bits marked = stops.copyToBits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    own.stream().forEach(marker::start);
    marker.markReachable(this::holds);
    return NodeSet.wrap(graph.nodeCount(), marked).minus(stops);
  }

  private Bits singletons() {
    Bits singletons = new Bits(graph.nodeCount());
    for (int type : own.intersect(vm.classes()).toArray()) {
      Job.checkpoint(type);
      for (int edge = graph.firstEdge(type); edge < graph.endEdge(type); edge++) {
        if (graph.kind(edge) == EdgeKind.ORDINARY) {
          singletons.set(graph.target(edge));
        }
      }
    }
    return singletons;
  }

  private boolean holds(int source, int edge) {
    boolean strong = graph.strength(source, edge) == Strength.STRONG;
    if (strong) {
      listener.held(source, graph.target(edge));
    }
    return strong;
  }
}
