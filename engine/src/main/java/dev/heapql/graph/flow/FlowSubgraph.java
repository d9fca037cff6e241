package dev.heapql.graph.flow;

import dev.heapql.graph.Bits;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * As much of what leads to some targets as a flow problem needs, as a {@link FlowNetwork}.
 *
 * <p>In a real heap nearly everything leads to nearly everything, while the narrowest place is
 * close to the targets. So only near <i>states</i> are explored, which is to say given all their
 * ways in. The others get just one way to the origin. Flow in this network is flow in the whole
 * graph, and if all that lies before its narrowest place is explored, that place is a cut of the
 * whole graph too. If not, a larger network is tried.
 */
final class FlowSubgraph {
  private static final int FIRST_BUDGET = 1 << 11;
  private static final int GROWTH = 8;
  private static final int MOST_HASHED_STATES = 1 << 16;
  private static final int UNNUMBERED = -1;

  /** A question whose answer is a maximum flow. States are numbers of its own choosing. */
  interface Problem<T> {
    /** About how many ways lead into a state. If it is less than 2, one of them is all. */
    int wayCount(int state);

    /** The most ways that a network may have. The answer from the last network stands. */
    default long mostWays() {
      return Long.MAX_VALUE;
    }

    /** Adds all the ways into a state, or only enough of them to lead on to the origin. */
    void addWays(int state, boolean all, FlowSubgraph upstream);

    /** Sends a maximum flow, and returns the vertices before the cut nearest to the targets. */
    Bits flow(FlowSubgraph upstream);

    T answer(FlowSubgraph upstream, Bits near);
  }

  private final FlowNetwork network;
  private final int stateCount;
  private final boolean last;

  /** By vertex. */
  private final GrowingInts states;

  private final GrowingInts unexplored;

  // By state: one more than its vertex. The column takes over from the map.
  private final Int2IntOpenHashMap fewVertices = new Int2IntOpenHashMap();
  private @Nullable IntColumn manyVertices;

  /** The vertex whose ways are being added. */
  private int current = FlowNetwork.TARGETS;

  private FlowSubgraph(int stateCount, boolean last, Scratch scratch) {
    this.last = last;
    this.network = new FlowNetwork(scratch);
    this.stateCount = stateCount;
    this.states = new GrowingInts(scratch);
    this.unexplored = new GrowingInts(scratch);
    states.add(UNNUMBERED);
    states.add(UNNUMBERED);
  }

  static <T> T solve(Problem<T> problem, NodeSet targets, int stateCount, Store store) {
    for (long budget = FIRST_BUDGET + (long) GROWTH * targets.size(); ; budget *= GROWTH) {
      try (Scratch scratch = store.scratch()) {
        FlowSubgraph upstream =
            new FlowSubgraph(stateCount, budget > problem.mostWays() / GROWTH, scratch);
        upstream.explore(problem, targets, budget);
        Bits near = problem.flow(upstream);
        if (upstream.last || upstream.isExplored(near)) {
          return problem.answer(upstream, near);
        }
      }
    }
  }

  /** Whether no larger network will be tried. */
  boolean isLast() {
    return last;
  }

  FlowNetwork network() {
    return network;
  }

  /** The state of any vertex but the network's two ends. */
  int stateOf(int vertex) {
    return states.get(vertex);
  }

  /** A state's vertex, or a negative number if it has none. All targets share one. */
  int vertexOf(int state) {
    return (manyVertices != null ? manyVertices.get(state) : fewVertices.get(state)) - 1;
  }

  /** Adds a way into the state in hand from another state, which must not be a target. */
  void addWay(int holder, int capacity, int cost, int label) {
    int vertex = vertexOf(holder);
    if (vertex == UNNUMBERED) {
      vertex = network.addVertex();
      states.add(holder);
      number(holder, vertex);
    }
    network.addArc(current, vertex, capacity, cost, label);
  }

  /** Adds a way into the state in hand straight from the origin. */
  void addWayFromOrigin(int capacity, int cost, int label) {
    network.addArc(current, FlowNetwork.ORIGIN, capacity, cost, label);
  }

  private void explore(Problem<?> problem, NodeSet targets, long budget) {
    targets.stream().forEach(target -> number(target, FlowNetwork.TARGETS));
    targets.stream()
        .forEach(
            target -> {
              Job.checkpoint(target);
              problem.addWays(target, true, this);
            });
    long left = budget;
    for (current = FlowNetwork.ORIGIN + 1; current < network.vertexCount(); current++) {
      Job.checkpoint(current);
      int ways = problem.wayCount(stateOf(current));
      boolean all = ways <= Math.max(1, left);
      if (all) {
        left -= ways;
      } else {
        unexplored.add(current);
      }
      problem.addWays(stateOf(current), all, this);
    }
  }

  /** Whether all the ways into these vertices are in the network. */
  boolean isExplored(Bits vertices) {
    return IntStream.range(0, unexplored.size()).map(unexplored::get).noneMatch(vertices::get);
  }

  private void number(int state, int vertex) {
    if (manyVertices != null) {
      manyVertices.set(state, vertex + 1);
      return;
    }
    fewVertices.put(state, vertex + 1);
    if (fewVertices.size() > MOST_HASHED_STATES) {
      IntColumn column = network.scratch().ints(stateCount);
      fewVertices
          .int2IntEntrySet()
          .forEach(entry -> column.set(entry.getIntKey(), entry.getIntValue()));
      manyVertices = column;
    }
  }
}
