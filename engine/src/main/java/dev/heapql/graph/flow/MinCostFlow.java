package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
import static dev.heapql.graph.flow.FlowNetwork.TARGETS;
import static dev.heapql.graph.flow.FlowNetwork.isForward;
import static dev.heapql.graph.flow.FlowNetwork.reverse;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Minimum-cost maximum flow by successive shortest paths, one unit at a time. Each round finds the
 * distances from the targets (Bellman-Ford), and then sends flow along as many of the cheapest
 * routes as it can.
 */
final class MinCostFlow {
  private static final long UNREACHED = Long.MAX_VALUE;

  private final FlowNetwork network;
  private final LongColumn distances;
  private final IntColumn arcsIn;
  private final IntColumn currentArcs;
  private final VertexQueue changed;
  private long steps;

  MinCostFlow(FlowNetwork network) {
    int vertices = network.vertexCount();
    this.network = network;
    this.distances = network.scratch().longs(vertices);
    this.arcsIn = network.scratch().ints(vertices);
    this.currentArcs = network.scratch().ints(vertices);
    this.changed = new VertexQueue(vertices, network.scratch());
  }

  /**
   * The arcs of the cheapest route with residual capacity, from the targets on; none if there is
   * none.
   */
  int[] cheapestRoute() {
    IntArrayList arcs = new IntArrayList();
    if (findDistances()) {
      for (int vertex = SUPER_ROOT; vertex != TARGETS; vertex = network.tail(arcsIn.get(vertex))) {
        arcs.add(arcsIn.get(vertex));
      }
    }
    return IntArrays.reverse(arcs.toIntArray());
  }

  /** Every route must have an arc of limited capacity. */
  void maximize() {
    while (findDistances()) {
      fillCheapestRoutes();
    }
  }

  /**
   * Flow decomposition: removes the flow from the network, and returns the arcs of each unit's
   * route.
   */
  List<int[]> takeRoutes() {
    rewind();
    List<int[]> routes = new ArrayList<>();
    IntPredicate hasFlow = arc -> isForward(arc) && network.residual(reverse(arc)) > 0;
    while (advance(TARGETS, hasFlow) != NO_ARC) {
      IntArrayList route = new IntArrayList();
      for (int vertex = TARGETS; vertex != SUPER_ROOT; vertex = network.head(route.topInt())) {
        route.add(advance(vertex, hasFlow));
        network.push(reverse(route.topInt()), 1);
      }
      routes.add(route.toIntArray());
    }
    return routes;
  }

  /** Tells whether the super-root can be reached. */
  private boolean findDistances() {
    for (int vertex = 0; vertex < network.vertexCount(); vertex++) {
      distances.set(vertex, vertex == TARGETS ? 0 : UNREACHED);
    }
    changed.offer(TARGETS);
    while (!changed.isEmpty()) {
      int vertex = changed.poll();
      long distance = distances.get(vertex);
      for (int arc = network.firstArc(vertex);
          arc != NO_ARC && vertex != SUPER_ROOT;
          arc = network.nextArc(arc)) {
        Job.checkpoint(steps++);
        if (network.residual(arc) > 0) {
          relax(arc, distance + network.cost(arc));
        }
      }
    }
    return distances.get(SUPER_ROOT) != UNREACHED;
  }

  private void relax(int arc, long distance) {
    int head = network.head(arc);
    if (distance < distances.get(head)) {
      distances.set(head, distance);
      arcsIn.set(head, arc);
      changed.offer(head);
    }
  }

  /**
   * A blocking flow, depth first. A vertex is blocked while it is on the route, and permanently
   * once it is a dead end.
   */
  private void fillCheapestRoutes() {
    rewind();
    IntColumn blocked = arcsIn;
    for (int vertex = 0; vertex < network.vertexCount(); vertex++) {
      blocked.set(vertex, vertex == TARGETS ? 1 : 0);
    }
    IntPredicate admissible = arc -> isCheapest(arc) && blocked.get(network.head(arc)) == 0;
    IntArrayList route = new IntArrayList();
    while (true) {
      int arc = advance(route.isEmpty() ? TARGETS : network.head(route.topInt()), admissible);
      if (arc == NO_ARC && route.isEmpty()) {
        return;
      } else if (arc == NO_ARC) {
        route.popInt();
      } else {
        route.add(arc);
        blocked.set(network.head(arc), 1);
      }
      if (arc != NO_ARC && network.head(arc) == SUPER_ROOT) {
        while (!route.isEmpty()) {
          network.push(route.topInt(), 1);
          blocked.set(network.head(route.popInt()), 0);
        }
      }
    }
  }

  private boolean isCheapest(int arc) {
    return network.residual(arc) > 0
        && distances.get(network.tail(arc)) + network.cost(arc) == distances.get(network.head(arc));
  }

  private void rewind() {
    for (int vertex = 0; vertex < network.vertexCount(); vertex++) {
      currentArcs.set(vertex, network.firstArc(vertex));
    }
  }

  /** Moves a vertex's current arc on to the first that passes a test. */
  private int advance(int vertex, IntPredicate test) {
    int arc = currentArcs.get(vertex);
    Job.checkpoint(steps++);
    while (arc != NO_ARC && !test.test(arc)) {
      arc = network.nextArc(arc);
    }
    currentArcs.set(vertex, arc);
    return arc;
  }
}
