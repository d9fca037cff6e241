package dev.heapql.graph.flow;

import dev.heapql.graph.Bits;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of the graph around some targets that a flow problem needs, as a {@link FlowNetwork}.
 *
 * <p>In a real heap nearly everything leads to nearly everything, while the minimum cut is close to
 * the targets. So only near <i>states</i> are explored, that is, given all their incoming arcs. The
 * others get just enough to lead on to the super-root. A flow in this network is a flow in the
 * whole graph, and if the targets' side of its minimum cut is fully explored, that is a cut of the
 * whole graph too. If not, the caller may try a larger network.
 */
final class FlowSubgraph {
  /** How much larger each network's budget is than the last. */
  static final int GROWTH = 8;

  static final int LEAST_BUDGET = 1 << 11;

  private static final int MOST_HASHED_STATES = 1 << 16;
  private static final int UNNUMBERED = -1;

  /** The arcs of a flow problem. States are numbers of its own choosing. */
  interface Arcs {
    /** An estimate of a state's incoming arcs. Below 2, it must have at most one. */
    int inDegree(int state);

    /** Adds all the arcs into a state, or only enough of them to lead on to the super-root. */
    void addArcs(int state, boolean all, FlowSubgraph subgraph);
  }

  private final FlowNetwork network;
  private final int stateCount;

  /** By vertex. */
  private final GrowingInts states;

  private final GrowingInts unexplored;

  // By state: one more than its vertex. The column takes over from the map.
  private final Int2IntOpenHashMap sparseVertices = new Int2IntOpenHashMap();
  private @Nullable IntColumn denseVertices;

  /** The vertex whose arcs are being added. */
  private int current = FlowNetwork.TARGETS;

  /** Explores breadth first: the targets, and then as many arcs as the budget allows. */
  FlowSubgraph(Arcs arcs, NodeSet targets, int stateCount, long budget, Scratch scratch) {
    this.network = new FlowNetwork(scratch);
    this.stateCount = stateCount;
    this.states = new GrowingInts(scratch);
    this.unexplored = new GrowingInts(scratch);
    states.add(UNNUMBERED);
    states.add(UNNUMBERED);
    explore(arcs, targets, budget);
  }

  FlowNetwork network() {
    return network;
  }

  /** The state of any vertex but the network's two ends. */
  int stateOf(int vertex) {
    return states.get(vertex);
  }

  /** The vertex of a state that is no target, or a negative number if it has none. */
  int vertexOf(int state) {
    return (denseVertices != null ? denseVertices.get(state) : sparseVertices.get(state)) - 1;
  }

  /** Adds an arc into the current state from another state, which must not be a target. */
  void addArc(int predecessor, int capacity, int cost, int label) {
    int vertex = vertexOf(predecessor);
    if (vertex == UNNUMBERED) {
      vertex = network.addVertex();
      states.add(predecessor);
      number(predecessor, vertex);
    }
    network.addArc(current, vertex, capacity, cost, label);
  }

  /** Adds an arc into the current state straight from the super-root. */
  void addArcFromSuperRoot(int capacity, int cost, int label) {
    network.addArc(current, FlowNetwork.SUPER_ROOT, capacity, cost, label);
  }

  private void explore(Arcs problem, NodeSet targets, long budget) {
    targets.stream()
        .forEach(
            target -> {
              Job.checkpoint(target);
              problem.addArcs(target, true, this);
            });
    long left = budget;
    for (current = FlowNetwork.SUPER_ROOT + 1; current < network.vertexCount(); current++) {
      Job.checkpoint(current);
      int arcs = problem.inDegree(stateOf(current));
      boolean all = arcs <= Math.max(1, left);
      if (all) {
        left -= arcs;
      } else {
        unexplored.add(current);
      }
      problem.addArcs(stateOf(current), all, this);
    }
  }

  /** Whether all the arcs into these vertices are in the network. */
  boolean isExplored(Bits vertices) {
    return IntStream.range(0, unexplored.size()).map(unexplored::get).noneMatch(vertices::get);
  }

  private void number(int state, int vertex) {
    if (denseVertices != null) {
      denseVertices.set(state, vertex + 1);
      return;
    }
    sparseVertices.put(state, vertex + 1);
    if (sparseVertices.size() > MOST_HASHED_STATES) {
      IntColumn column = network.scratch().ints(stateCount);
      sparseVertices
          .int2IntEntrySet()
          .forEach(entry -> column.set(entry.getIntKey(), entry.getIntValue()));
      denseVertices = column;
    }
  }
}
