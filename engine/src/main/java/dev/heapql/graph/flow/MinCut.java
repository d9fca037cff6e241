package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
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
 * Finds the fewest clearable edges without which some targets become unreachable, and of such sets
 * the one nearest to the targets. The edges of one entry count as one.
 *
 * <p>A state is a node or, from the node count up, the content of an entry: a step between the
 * entry and its key and value, which is where it is cut.
 */
public final class MinCut {
  private static final int NO_EDGE = -1;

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
    return FlowSubgraph.solve(new CutProblem(), targets, 2 * graph.nodeCount(), store);
  }

  private boolean isClearable(int source, int edge) {
    return roles.roleOf(source, edge) == EdgeRoles.Role.CLEARABLE;
  }

  private boolean isContent(int state) {
    return state >= graph.nodeCount();
  }

  private final class CutProblem implements FlowSubgraph.Problem<NodeSet> {
    private final Inbound inbound = retaining.inbound();

    @Override
    public int inDegree(int state) {
      return isContent(state) ? 1 : inbound.end(state) - inbound.first(state);
    }

    @Override
    public void addArcs(int state, boolean all, FlowSubgraph subgraph) {
      if (isContent(state) && pinned.get(state - graph.nodeCount())) {
        subgraph.addArcFromSuperRoot(1, 0, NO_EDGE);
      } else if (isContent(state)) {
        subgraph.addArc(state - graph.nodeCount(), 1, 0, NO_EDGE);
      } else if (all) {
        inbound.forEachDistinct(state, holder -> addEdges(holder, state, subgraph));
      } else {
        addEdges(retaining.parent(state), state, subgraph);
      }
    }

    private void addEdges(int holder, int node, FlowSubgraph subgraph) {
      if (holder == graph.superRoot()
          || !retaining.isHeld(holder)
          || subgraph.vertexOf(holder) == TARGETS) {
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

    @Override
    public Bits flow(FlowSubgraph subgraph) {
      return PushRelabel.nearSide(subgraph.network());
    }

    @Override
    public NodeSet answer(FlowSubgraph subgraph, Bits near) {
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
  }
}
