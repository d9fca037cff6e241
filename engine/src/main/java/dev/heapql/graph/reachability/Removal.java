package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Finds the held nodes that the origin would no longer reach without some nodes and edges.
 *
 * <p>Only what hangs below them in a spanning tree is in <i>doubt</i>. A doubtful node is saved by
 * an edge from a node that is not in doubt, or that is saved itself. So the cost follows the part
 * of the graph that is touched. Where that is much of it, marking from the origin is cheaper.
 */
public final class Removal {
  /** A doubt costs about twenty marks. Giving up well before that wastes little on a big job. */
  private static final int MARKS_PER_DOUBT = 64;

  /** Marking has a fixed cost too, which settles about this many doubts. */
  private static final int DOUBTS_ALWAYS_SETTLED = 64;

  private final Graph graph;
  private final RetainingEdges holdings;
  private final EdgeFilter holding;
  private final NodeSet removedNodes;
  private final NodeSet removedEdges;

  /** The sources of the removed edges, of which {@link RetainingEdges#holds} may say too much. */
  private final NodeSet damaged;

  private final NodeSet inDoubt;
  private final IntArrayList doubtful = new IntArrayList();
  private final NodeSet saved;
  private final IntArrayList newlySaved = new IntArrayList();

  /** None of the edges may be the origin's. */
  public Removal(Graph graph, RetainingEdges holdings, NodeSet nodes, NodeSet edges) {
    this.graph = graph;
    this.holdings = holdings;
    this.holding = holdings.edges();
    this.removedNodes = nodes;
    this.removedEdges = edges;
    this.damaged = new NodeSet(graph.nodeCount());
    this.inDoubt = new NodeSet(graph.nodeCount());
    this.saved = new NodeSet(graph.nodeCount());
  }

  /** The nodes that are lost, and all the removed ones, held or not. To be called once. */
  public NodeSet lost() {
    int mostDoubts = DOUBTS_ALWAYS_SETTLED + graph.nodeCount() / MARKS_PER_DOUBT;
    return raiseDoubts(mostDoubts) ? settleDoubts() : markFromOrigin();
  }

  /** Tells whether the doubts stayed within a limit. */
  private boolean raiseDoubts(int limit) {
    if ((long) removedNodes.size() + removedEdges.size() > limit) {
      return false;
    }
    removedNodes.stream().forEach(this::doubt);
    removedEdges.stream().forEach(this::doubtTargetOf);
    for (int i = 0; i < doubtful.size(); i++) {
      Job.checkpoint(i);
      int node = doubtful.getInt(i);
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        doubtIfChild(node, graph.target(edge));
        if (doubtful.size() > limit) {
          return false;
        }
      }
    }
    return true;
  }

  private void doubtTargetOf(int edge) {
    int source = graph.source(edge);
    damaged.add(source);
    doubtIfChild(source, graph.target(edge));
  }

  private void doubtIfChild(int source, int target) {
    if (holdings.isHeld(target) && holdings.parent(target) == source) {
      doubt(target);
    }
  }

  private void doubt(int node) {
    if (inDoubt.add(node)) {
      doubtful.add(node);
    }
  }

  private NodeSet settleDoubts() {
    damaged.stream().filter(source -> !inDoubt.contains(source)).forEach(this::saveTargetsOf);
    for (int i = 0; i < doubtful.size(); i++) {
      Job.checkpoint(i);
      int node = doubtful.getInt(i);
      if (awaitsSaving(node) && isHeldFromOutside(node)) {
        save(node);
      }
      while (!newlySaved.isEmpty()) {
        Job.checkpoint(saved.size());
        saveTargetsOf(newlySaved.popInt());
      }
    }
    NodeSet lost = new NodeSet(graph.nodeCount());
    doubtful.intStream().filter(node -> !saved.contains(node)).forEach(lost::add);
    return lost;
  }

  private boolean awaitsSaving(int node) {
    return inDoubt.contains(node) && !saved.contains(node) && !removedNodes.contains(node);
  }

  private boolean isHeldFromOutside(int node) {
    Inbound inbound = holdings.inbound();
    for (int i = inbound.first(node); i < inbound.end(node); i++) {
      int source = inbound.source(i);
      // A node that the origin holds is its child, and is in doubt only if it is removed.
      if (source != graph.origin()
          && !inDoubt.contains(source)
          && !damaged.contains(source)
          && holdings.holds(source, node)) {
        return true;
      }
    }
    return false;
  }

  private void saveTargetsOf(int source) {
    for (int edge = graph.firstEdge(source); edge < graph.endEdge(source); edge++) {
      if (awaitsSaving(graph.target(edge)) && remains(source, edge)) {
        save(graph.target(edge));
      }
    }
  }

  private void save(int node) {
    saved.add(node);
    newlySaved.add(node);
  }

  private boolean remains(int source, int edge) {
    return holding.allows(source, edge) && (removedEdges.isEmpty() || !removedEdges.contains(edge));
  }

  private NodeSet markFromOrigin() {
    Bits removed = removedNodes.toBits();
    Bits marked = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    marker.start(graph.origin());
    marker.spread((source, edge) -> !removed.get(graph.target(edge)) && remains(source, edge));
    return NodeSet.outside(
        marked, graph.nodeCount(), node -> holdings.isHeld(node) || removed.get(node));
  }
}
