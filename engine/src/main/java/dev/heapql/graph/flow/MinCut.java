package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
import static dev.heapql.graph.flow.FlowNetwork.UNLIMITED;
import static dev.heapql.graph.flow.FlowSubgraph.GROWTH;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.reachability.Marker;
import dev.heapql.graph.reachability.RetainingEdges;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Finds the fewest clearable edges without which some targets become unreachable, and of such sets
 * the one nearest to the targets. The edges of one entry count as one.
 *
 * <p>It finds that cut in a {@link FlowSubgraph}, which is only part of the graph. If the edges cut
 * the whole graph too, they are the answer: more arcs cannot lower the flow, and they can only add
 * to what reaches the targets in the residual network. That is proved from either side. A cut that
 * frees little has all that lies behind it explored. One that frees much, such as the only field
 * that holds a large cyclic structure, passes a {@link CutCheck}. Without a proof, the next network
 * is larger, and has the paths that bypassed the cut.
 *
 * <p>A state is a node or, from the node count up, the content of an entry: a step between the
 * entry and its key and value, which is where it is cut.
 */
public final class MinCut {
  private static final int NO_EDGE = -1;

  /** A check reads about this many edges in the time that a network takes for an arc. */
  private static final int EDGES_READ_PER_ARC = 32;

  private final Graph graph;
  private final RetainingEdges retaining;
  private final EdgeFilter retainingFilter;
  private final EdgeRoles roles;
  private final EdgeLookup lookup;
  private final Store store;

  /** What the super-root holds with no clearable edge. It is all contracted into the super-root. */
  private final Bits pinned;

  public MinCut(
      Graph graph, RetainingEdges retaining, EdgeRoles roles, EdgeLookup lookup, Store store) {
    this.graph = graph;
    this.retaining = retaining;
    this.retainingFilter = retaining.edges();
    this.roles = roles;
    this.lookup = lookup;
    this.store = store;
    this.pinned = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, pinned);
    marker.start(graph.superRoot());
    marker.markReachable(this::pins);
  }

  /** Whether an edge holds its target and cannot be cleared. */
  public boolean pins(int source, int edge) {
    return retainingFilter.allows(source, edge)
        && (source == graph.superRoot() || !isClearable(source, edge));
  }

  /** Whether no cut can free a node. */
  public boolean isPinned(int node) {
    return pinned.get(node);
  }

  /** The edges of the cut. No target may be pinned. */
  public NodeSet cut(NodeSet targets) {
    return cut(targets, FlowSubgraph.LEAST_BUDGET);
  }

  /** The same cut, from a first network of another size. Tests make it tiny. */
  public NodeSet cut(NodeSet targets, long firstBudget) {
    NodeSet bypasses = new NodeSet(graph.nodeCount() + 1);
    long targetArcs = targets.sum(this::inDegree);
    for (long budget = firstBudget; ; ) {
      try (Scratch scratch = store.scratch()) {
        long rarity = rarity(targetArcs, budget);
        CutArcs arcs = new CutArcs(targets, rarity, bypasses);
        FlowSubgraph subgraph =
            new FlowSubgraph(arcs, targets, 2 * graph.nodeCount(), budget, scratch);
        Bits near = PushRelabel.nearSide(subgraph.network());
        NodeSet cut = edgesInto(near, subgraph);
        if (rarity == 1 && subgraph.isExplored(near)) {
          return cut;
        }
        // Long paths to the super-root may make a network far larger than its budget.
        long nextBudget = Math.max(GROWTH * budget, subgraph.network().arcCount() / 2);
        // A check may cost about as much as the network that it would spare.
        EdgeFilter remaining =
            (source, edge) -> retainingFilter.allows(source, edge) && !cut.contains(edge);
        if (new CutCheck(graph, remaining, targets, bypasses, scratch)
            .provesCut(EDGES_READ_PER_ARC * nextBudget, budget)) {
          return cut;
        }
        budget = nextBudget;
      }
    }
  }

  /**
   * One in how many of the edges into the targets a network takes. Where millions have a narrow
   * cut, a sample mostly has the same.
   */
  private static long rarity(long targetArcs, long budget) {
    long rarity = 1;
    while (targetArcs / rarity > GROWTH * budget) {
      rarity *= GROWTH;
    }
    return rarity;
  }

  private NodeSet edgesInto(Bits near, FlowSubgraph subgraph) {
    FlowNetwork network = subgraph.network();
    NodeSet cut = new NodeSet(graph.edgeCount());
    for (int arc = 0; arc < network.arcCount(); arc += 2) {
      Job.checkpoint(arc);
      if (network.label(arc) != NO_EDGE
          && near.get(network.tail(arc))
          && !near.get(holderOf(arc, subgraph))) {
        cut.add(network.label(arc));
      }
    }
    return cut;
  }

  /** The vertex of the node that an arc's edge leaves. */
  private int holderOf(int arc, FlowSubgraph subgraph) {
    int head = subgraph.network().head(arc);
    if (head == SUPER_ROOT || !isContent(subgraph.stateOf(head))) {
      return head;
    }
    int entry = subgraph.stateOf(head) - graph.nodeCount();
    return pinned.get(entry) ? SUPER_ROOT : subgraph.vertexOf(entry);
  }

  private int inDegree(int node) {
    Inbound inbound = retaining.inbound();
    return inbound.end(node) - inbound.first(node);
  }

  private boolean isClearable(int source, int edge) {
    return roles.roleOf(source, edge) == EdgeRoles.Role.CLEARABLE;
  }

  private boolean isContent(int state) {
    return state >= graph.nodeCount();
  }

  /** The arcs of one network. */
  private final class CutArcs implements FlowSubgraph.Arcs {
    private final Inbound inbound = retaining.inbound();
    private final NodeSet targets;

    /** Of the edges into the targets, one in so many is taken. It is a power of two. */
    private final long rarity;

    /** An edge between two of these nodes is always taken. */
    private final NodeSet bypasses;

    CutArcs(NodeSet targets, long rarity, NodeSet bypasses) {
      this.targets = targets;
      this.rarity = rarity;
      this.bypasses = bypasses;
    }

    @Override
    public int inDegree(int state) {
      return isContent(state) ? 1 : MinCut.this.inDegree(state);
    }

    @Override
    public void addArcs(int state, boolean all, FlowSubgraph subgraph) {
      if (isContent(state) && pinned.get(state - graph.nodeCount())) {
        subgraph.addArcFromSuperRoot(1, 0, NO_EDGE);
      } else if (isContent(state)) {
        subgraph.addArc(state - graph.nodeCount(), 1, 0, NO_EDGE);
      } else if (all && rarity > 1 && targets.contains(state)) {
        addSample(state, subgraph);
      } else if (all) {
        inbound.forEachDistinct(state, holder -> addEdges(holder, state, subgraph));
      } else {
        addPaths(state, subgraph);
      }
    }

    private void addSample(int target, FlowSubgraph subgraph) {
      boolean endsBypass = bypasses.contains(target);
      inbound.forEachDistinct(
          target,
          holder -> {
            long hash = HashCommon.murmurHash3(LongColumn.pair(holder, target));
            if ((hash & (rarity - 1)) == 0 || (endsBypass && bypasses.contains(holder))) {
              addEdges(holder, target, subgraph);
            }
          });
    }

    /** Adds the edges into a node that the spanning tree and the bypasses have. */
    private void addPaths(int node, FlowSubgraph subgraph) {
      int parent = retaining.parent(node);
      addEdges(parent, node, subgraph);
      if (bypasses.contains(node)) {
        inbound.forEachDistinct(
            node,
            holder -> {
              if (holder != parent && bypasses.contains(holder)) {
                addEdges(holder, node, subgraph);
              }
            });
      }
    }

    private void addEdges(int holder, int node, FlowSubgraph subgraph) {
      if (holder == graph.superRoot() || !retaining.isHeld(holder) || targets.contains(holder)) {
        return;
      }
      for (int edge = lookup.first(holder, node);
          edge != EdgeLookup.NONE;
          edge = lookup.next(holder, edge)) {
        if (retainingFilter.allows(holder, edge)) {
          addEdge(holder, edge, subgraph);
        }
      }
    }

    private void addEdge(int holder, int edge, FlowSubgraph subgraph) {
      boolean clearable = isClearable(holder, edge);
      if (clearable && roles.isEntry(holder)) {
        subgraph.addArc(holder + graph.nodeCount(), UNLIMITED, 0, edge);
      } else if (pinned.get(holder)) {
        subgraph.addArcFromSuperRoot(1, 0, edge);
      } else {
        subgraph.addArc(holder, clearable ? 1 : UNLIMITED, 0, edge);
      }
    }
  }
}
