package dev.heapql.graph.flow;

import dev.heapql.graph.Bits;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import java.util.function.IntPredicate;

/**
 * A residual network. Flow runs from {@link #TARGETS} to {@link #SUPER_ROOT}: against the edges of
 * the graph, since it is from the targets that the network is explored.
 *
 * <p>Arcs come in pairs. The even one was added; the odd one is its reverse, whose residual
 * capacity is the flow.
 */
final class FlowNetwork {
  static final int TARGETS = 0;
  static final int SUPER_ROOT = 1;
  static final int NO_ARC = -1;

  /** More than any cut. */
  static final int UNLIMITED = 1 << 30;

  private final Scratch scratch;

  /** By vertex. */
  private final GrowingInts firstArcs;

  // By arc.
  private final GrowingInts nextArcs;
  private final GrowingInts heads;
  private final GrowingInts residuals;

  // By pair of arcs.
  private final GrowingInts costs;
  private final GrowingInts labels;

  FlowNetwork(Scratch scratch) {
    this.scratch = scratch;
    this.firstArcs = new GrowingInts(scratch);
    this.nextArcs = new GrowingInts(scratch);
    this.heads = new GrowingInts(scratch);
    this.residuals = new GrowingInts(scratch);
    this.costs = new GrowingInts(scratch);
    this.labels = new GrowingInts(scratch);
    firstArcs.add(NO_ARC);
    firstArcs.add(NO_ARC);
  }

  Scratch scratch() {
    return scratch;
  }

  int addVertex() {
    firstArcs.add(NO_ARC);
    return firstArcs.size() - 1;
  }

  void addArc(int tail, int head, int capacity, int cost, int label) {
    link(tail, head, capacity);
    link(head, tail, 0);
    costs.add(cost);
    labels.add(label);
  }

  private void link(int from, int to, int residual) {
    nextArcs.add(firstArcs.get(from));
    firstArcs.set(from, heads.size());
    heads.add(to);
    residuals.add(residual);
  }

  int vertexCount() {
    return firstArcs.size();
  }

  int arcCount() {
    return heads.size();
  }

  int firstArc(int vertex) {
    return firstArcs.get(vertex);
  }

  int nextArc(int arc) {
    return nextArcs.get(arc);
  }

  int head(int arc) {
    return heads.get(arc);
  }

  int tail(int arc) {
    return heads.get(reverse(arc));
  }

  static int reverse(int arc) {
    return arc ^ 1;
  }

  static boolean isForward(int arc) {
    return (arc & 1) == 0;
  }

  int residual(int arc) {
    return residuals.get(arc);
  }

  /** For an arc that has no flow yet. */
  void setCapacity(int arc, int capacity) {
    residuals.set(arc, capacity);
  }

  int cost(int arc) {
    return isForward(arc) ? costs.get(arc / 2) : -costs.get(arc / 2);
  }

  int label(int arc) {
    return labels.get(arc / 2);
  }

  void push(int arc, int amount) {
    residuals.set(arc, residuals.get(arc) - amount);
    residuals.set(reverse(arc), residuals.get(reverse(arc)) + amount);
  }

  /** The vertices that some seeds reach along arcs with residual capacity, the seeds included. */
  Bits reachedFrom(IntPredicate isSeed) {
    Bits reached = new Bits(vertexCount());
    IntColumn found = scratch.ints(vertexCount());
    int count = 0;
    for (int vertex = 0; vertex < vertexCount(); vertex++) {
      if (isSeed.test(vertex)) {
        reached.set(vertex);
        found.set(count++, vertex);
      }
    }
    for (int i = 0; i < count; i++) {
      Job.checkpoint(i);
      for (int arc = firstArc(found.get(i)); arc != NO_ARC; arc = nextArc(arc)) {
        if (residual(arc) > 0 && reached.add(head(arc))) {
          found.set(count++, head(arc));
        }
      }
    }
    return reached;
  }
}
