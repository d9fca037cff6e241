package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.ORIGIN;
import static dev.heapql.graph.flow.FlowNetwork.TARGETS;
import static dev.heapql.graph.flow.FlowNetwork.UNLIMITED;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.reachability.Marker;
import dev.heapql.graph.reachability.RetainingEdges;
import dev.heapql.store.Store;
import dev.heapql.work.Job;

/**
 * Finds the fewest clearable edges without which some targets are lost, and of such sets the one
 * nearest to the targets. The edges of one entry count as one.
 *
 * <p>A state is a node or, from the node count up, the content of an entry: a step between the
 * entry and its key and value, which is where it is cut.
 */
public final class MinCut {
  private static final int NO_EDGE = -1;

  private final Graph graph;
  private final RetainingEdges holdings;
  private final EdgeFilter holding;
  private final EdgeRoles roles;
  private final EdgeLookup lookup;
  private final Store store;

  /** What the origin holds with no clearable edge. It all stands in for the origin. */
  private final Bits pinned;

  public MinCut(
      Graph graph, RetainingEdges holdings, EdgeRoles roles, EdgeLookup lookup, Store store) {
    this.graph = graph;
    this.holdings = holdings;
    this.holding = holdings.edges();
    this.roles = roles;
    this.lookup = lookup;
    this.store = store;
    this.pinned = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, pinned);
    marker.start(graph.origin());
    marker.spread(this::pins);
  }

  /** Whether an edge holds its target and cannot be cleared. */
  public boolean pins(int source, int edge) {
    return holding.allows(source, edge) && (source == graph.origin() || !isClearable(source, edge));
  }

  /** Whether no cut can free a node. */
  public boolean isPinned(int node) {
    return pinned.get(node);
  }

  /** The edges of the cut. No target may be pinned. */
  public NodeSet cut(NodeSet targets) {
    return FlowSubgraph.solve(new Cutting(), targets, 2 * graph.nodeCount(), store);
  }

  private boolean isClearable(int source, int edge) {
    return roles.roleOf(source, edge) == EdgeRoles.Role.CLEARABLE;
  }

  private boolean isContent(int state) {
    return state >= graph.nodeCount();
  }

  private final class Cutting implements FlowSubgraph.Problem<NodeSet> {
    private final Inbound inbound = holdings.inbound();

    @Override
    public int wayCount(int state) {
      return isContent(state) ? 1 : inbound.end(state) - inbound.first(state);
    }

    @Override
    public void addWays(int state, boolean all, FlowSubgraph upstream) {
      if (isContent(state) && pinned.get(state - graph.nodeCount())) {
        upstream.addWayFromOrigin(1, 0, NO_EDGE);
      } else if (isContent(state)) {
        upstream.addWay(state - graph.nodeCount(), 1, 0, NO_EDGE);
      } else if (all) {
        inbound.forEachDistinct(state, holder -> addEdges(holder, state, upstream));
      } else {
        addEdges(holdings.parent(state), state, upstream);
      }
    }

    private void addEdges(int holder, int node, FlowSubgraph upstream) {
      if (holder == graph.origin()
          || !holdings.isHeld(holder)
          || upstream.vertexOf(holder) == TARGETS) {
        return;
      }
      for (int edge = lookup.first(holder, node);
          edge != EdgeLookup.NONE;
          edge = lookup.next(holder, edge)) {
        if (holding.allows(holder, edge)) {
          addEdge(holder, edge, upstream);
        }
      }
    }

    private void addEdge(int holder, int edge, FlowSubgraph upstream) {
      boolean clearable = isClearable(holder, edge);
      if (clearable && roles.isEntry(holder)) {
        upstream.addWay(holder + graph.nodeCount(), UNLIMITED, 0, edge);
      } else if (pinned.get(holder)) {
        upstream.addWayFromOrigin(1, 0, edge);
      } else {
        upstream.addWay(holder, clearable ? 1 : UNLIMITED, 0, edge);
      }
    }

    @Override
    public Bits flow(FlowSubgraph upstream) {
      return PushRelabel.nearSide(upstream.network());
    }

    @Override
    public NodeSet answer(FlowSubgraph upstream, Bits near) {
      FlowNetwork network = upstream.network();
      NodeSet cut = new NodeSet(graph.edgeCount());
      for (int arc = 0; arc < network.arcCount(); arc += 2) {
        Job.checkpoint(arc);
        if (network.label(arc) != NO_EDGE
            && near.get(network.tail(arc))
            && !near.get(holderOf(arc, upstream))) {
          cut.add(network.label(arc));
        }
      }
      return cut;
    }

    /** The vertex of the node that an arc's edge leaves. */
    private int holderOf(int arc, FlowSubgraph upstream) {
      int head = upstream.network().head(arc);
      if (head == ORIGIN || !isContent(upstream.stateOf(head))) {
        return head;
      }
      int entry = upstream.stateOf(head) - graph.nodeCount();
      return pinned.get(entry) ? ORIGIN : upstream.vertexOf(entry);
    }
  }
}
