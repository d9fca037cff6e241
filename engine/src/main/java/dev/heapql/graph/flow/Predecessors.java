package dev.heapql.graph.flow;

import dev.heapql.graph.flow.EdgeRoles.Role;
import dev.heapql.graph.paths.PathGuide;
import dev.heapql.graph.paths.ReverseSearch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The edges by which {@link DisjointPaths} may enter each state, which are the same for every
 * target. Any number of threads may use it.
 *
 * <p>The searches back from a query's targets soon meet the same hubs, and reading a state from the
 * index takes a dozen cache misses. So the first states that are read are kept for the query.
 */
final class Predecessors {
  // Together, about 15 MB of the Java heap.
  private static final int SLOTS = 1 << 17;
  private static final int MOST_KEPT_EDGES = 1 << 19;

  /** Takes the edges into a state. */
  interface Sink {
    void add(int predecessor, int edge, boolean isLowPriority);
  }

  private final ReverseSearch search;
  private final PathGuide guide;
  private final EdgeRoles roles;
  private final IndependentPaths.SharingRules sharing;

  /** Direct-mapped: a slot keeps the first state that comes to it. A race only loses a state. */
  private final @Nullable State[] kept = new State[SLOTS];

  private final AtomicLong keptEdges = new AtomicLong();

  Predecessors(ReverseSearch search, EdgeRoles roles, IndependentPaths.SharingRules sharing) {
    this.search = search;
    this.guide = search.guide();
    this.roles = roles;
    this.sharing = sharing;
  }

  /** The guide must reach the state. */
  State of(int state) {
    int slot = state % SLOTS;
    State known = kept[slot];
    if (known == null) {
      known = new State(state, true);
      kept[slot] = known;
    }
    return known.state == state ? known : new State(state, false);
  }

  /** What leads to one state. Threads may race to fill a field, but with equal values. */
  final class State {
    private final int state;
    private final boolean isKept;
    private final boolean isPermanent;
    private final int inDegree;
    private final IntList starts;

    /** Pairs of a predecessor and an edge, which is complemented if it has low priority. */
    private volatile int @Nullable [] edges;

    private @Nullable Boolean liesBehindTarget;

    private State(int state, boolean isKept) {
      this.state = state;
      this.isKept = isKept;
      this.isPermanent =
          sharing.isPermanent(search.nodeOf(state))
              && !search.isAvoided(state)
              && !liesBehindTarget();
      this.inDegree = isPermanent || search.isAvoided(state) ? 1 : search.predecessorCount(state);
      this.starts = search.startsAt(state);
    }

    /** Whether all paths may share the guide's path to it. */
    boolean isPermanent() {
      return isPermanent;
    }

    /** See {@link FlowSubgraph.Arcs#inDegree}. */
    int inDegree() {
      return inDegree;
    }

    IntList starts() {
      return starts;
    }

    boolean hasParent() {
      return starts.isEmpty() || guide.parent(state) != PathGuide.NONE;
    }

    /** Whether the guide's path to it comes through one of the query's targets. */
    boolean liesBehindTarget() {
      Boolean known = liesBehindTarget;
      if (known == null) {
        known = search.liesBehindTarget(state);
        liesBehindTarget = known;
      }
      return known;
    }

    void forEachEdgeFromParent(Sink sink) {
      readEdges(guide.parent(state), true, sink);
    }

    void forEachEdge(Sink sink) {
      int[] pairs = edges;
      if (pairs == null
          && isKept
          && keptEdges.get() + search.predecessorCount(state) <= MOST_KEPT_EDGES) {
        pairs = keepEdges();
      }
      if (pairs == null) {
        readEdges(sink);
        return;
      }
      for (int i = 0; i < pairs.length; i += 2) {
        int edge = pairs[i + 1];
        sink.add(pairs[i], edge < 0 ? ~edge : edge, edge < 0);
      }
    }

    private int[] keepEdges() {
      IntArrayList found = new IntArrayList();
      readEdges(
          (predecessor, edge, isLowPriority) -> {
            found.add(predecessor);
            found.add(isLowPriority ? ~edge : edge);
          });
      keptEdges.addAndGet(found.size() / 2);
      int[] pairs = found.toIntArray();
      edges = pairs;
      return pairs;
    }

    private void readEdges(Sink sink) {
      // A collection's many internal paths to one entry count as one, and the guide has the best.
      int only = parentInsideCollection();
      search.forEachPredecessor(
          state,
          predecessor ->
              readEdges(predecessor, only == PathGuide.NONE || predecessor == only, sink));
    }

    /** Of parallel edges inside a collection, at most the first is taken. */
    private void readEdges(int predecessor, boolean withStructure, Sink sink) {
      if (isRoundabout(predecessor)) {
        return;
      }
      boolean wantsStructure = withStructure;
      for (int edge : search.edges(predecessor, state)) {
        boolean structure = isStructure(predecessor, edge);
        if (wantsStructure || !structure) {
          sink.add(predecessor, edge, search.isLowPriority(search.nodeOf(predecessor), edge));
        }
        wantsStructure &= !structure;
      }
    }

    /** Its parent, if the two are parts of one collection. */
    private int parentInsideCollection() {
      int parent = roles.isInternal(search.nodeOf(state)) ? guide.parent(state) : PathGuide.NONE;
      boolean isInside =
          parent != PathGuide.NONE
              && search
                  .edges(parent, state)
                  .intStream()
                  .anyMatch(edge -> isStructure(parent, edge));
      return isInside ? parent : PathGuide.NONE;
    }
  }

  private boolean isStructure(int predecessor, int edge) {
    return roles.roleOf(search.nodeOf(predecessor), edge) == Role.STRUCTURE;
  }

  /** Any object leads on to every class, so a via would otherwise admit every static. */
  private boolean isRoundabout(int state) {
    int node = search.nodeOf(state);
    return search.hasPassed(state) && sharing.isPermanent(node) && guide.reaches(node);
  }
}
