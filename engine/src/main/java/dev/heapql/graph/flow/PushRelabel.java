package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
import static dev.heapql.graph.flow.FlowNetwork.TARGETS;
import static dev.heapql.graph.flow.FlowNetwork.reverse;

import dev.heapql.graph.Bits;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/**
 * A maximum preflow (Goldberg and Tarjan, 1988), by FIFO push-relabel, with global relabelling.
 *
 * <p>It moves flow in bulk, where augmenting paths would walk a long list once for each of its
 * elements. Excess that cannot get through stays where it is, as only the cut is wanted.
 */
final class PushRelabel {
  /** The height of a vertex that cannot reach the super-root, whose own height is 1. */
  private static final int CUT_OFF = 0;

  private final FlowNetwork network;
  private final int vertices;
  private final LongColumn excess;
  private final IntColumn heights;
  private final IntColumn currentArcs;
  private final IntColumn byHeight;
  private final VertexQueue active;
  private long work;

  private PushRelabel(FlowNetwork network) {
    Scratch scratch = network.scratch();
    this.network = network;
    this.vertices = network.vertexCount();
    this.excess = scratch.longs(vertices);
    this.heights = scratch.ints(vertices);
    this.currentArcs = scratch.ints(vertices);
    this.byHeight = scratch.ints(vertices);
    this.active = new VertexQueue(vertices, scratch);
  }

  /** The vertices before the minimum cut that is nearest to the targets. */
  static Bits nearSide(FlowNetwork network) {
    return new PushRelabel(network).run();
  }

  private Bits run() {
    for (int arc = network.firstArc(TARGETS); arc != NO_ARC; arc = network.nextArc(arc)) {
      push(TARGETS, arc, network.residual(arc));
    }
    while (relabelAll()) {
      long nextRelabelling = work + network.arcCount() + vertices;
      while (!active.isEmpty() && work < nextRelabelling) {
        discharge(active.poll());
      }
    }
    return network.reachedFrom(vertex -> vertex == TARGETS || hasExcess(vertex));
  }

  /**
   * Sets each height by the distance to the super-root, and queues the farthest first, so that
   * excess gathers on its way. Tells whether any can still get there.
   */
  private boolean relabelAll() {
    for (int vertex = 0; vertex < vertices; vertex++) {
      heights.set(vertex, CUT_OFF);
    }
    heights.set(SUPER_ROOT, 1);
    byHeight.set(0, SUPER_ROOT);
    int count = 1;
    for (int i = 0; i < count; i++) {
      Job.checkpoint(i);
      int vertex = byHeight.get(i);
      for (int arc = network.firstArc(vertex); arc != NO_ARC; arc = network.nextArc(arc)) {
        int farther = network.head(arc);
        if (farther != TARGETS
            && heights.get(farther) == CUT_OFF
            && network.residual(reverse(arc)) > 0) {
          heights.set(farther, heights.get(vertex) + 1);
          byHeight.set(count++, farther);
        }
      }
    }
    active.clear();
    boolean anyExcess = false;
    for (int i = count - 1; i > 0; i--) {
      int vertex = byHeight.get(i);
      currentArcs.set(vertex, network.firstArc(vertex));
      active.offer(vertex);
      anyExcess |= hasExcess(vertex);
    }
    return anyExcess;
  }

  /** Pushes what it can. A vertex that must be relabelled to push more goes back into the queue. */
  private void discharge(int vertex) {
    int arc = currentArcs.get(vertex);
    int lower = heights.get(vertex) - 1;
    while (hasExcess(vertex) && arc != NO_ARC) {
      Job.checkpoint(work++);
      int head = network.head(arc);
      if (network.residual(arc) > 0 && heights.get(head) == lower) {
        push(vertex, arc, (int) Math.min(excess.get(vertex), network.residual(arc)));
        if (head != SUPER_ROOT) {
          active.offer(head);
        }
      } else {
        arc = network.nextArc(arc);
      }
    }
    currentArcs.set(vertex, arc);
    if (hasExcess(vertex)) {
      relabel(vertex);
    }
  }

  private void relabel(int vertex) {
    int lowest = vertices;
    for (int arc = network.firstArc(vertex); arc != NO_ARC; arc = network.nextArc(arc)) {
      Job.checkpoint(work++);
      int height = heights.get(network.head(arc));
      if (network.residual(arc) > 0 && height != CUT_OFF) {
        lowest = Math.min(lowest, height);
      }
    }
    heights.set(vertex, lowest < vertices ? lowest + 1 : CUT_OFF);
    currentArcs.set(vertex, network.firstArc(vertex));
    if (lowest < vertices) {
      active.offer(vertex);
    }
  }

  private void push(int tail, int arc, int amount) {
    int head = network.head(arc);
    network.push(arc, amount);
    excess.set(tail, excess.get(tail) - amount);
    excess.set(head, excess.get(head) + amount);
  }

  private boolean hasExcess(int vertex) {
    return vertex != SUPER_ROOT && excess.get(vertex) > 0;
  }
}
