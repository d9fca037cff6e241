package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/**
 * Decremental reachability: finds the nodes that become unreachable when some nodes and edges are
 * removed.
 *
 * <p>Only their descendants in a spanning tree are <i>candidates</i>. A candidate survives if it
 * has an edge from a node that is no candidate, or from a survivor. So the cost is proportional to
 * the affected part of the graph. If that is large, its {@link SoleHoldings} need no deciding.
 * Where the rest is still much of the graph, marking from the roots is cheaper.
 */
public final class Removal {
  /**
   * A candidate costs about twenty marks. Giving up well before that wastes little on a big job.
   */
  private static final int MARKS_PER_CANDIDATE = 64;

  /** Finding the sole holdings sweeps bitmaps, which costs a candidate for so many nodes. */
  private static final int NODES_PER_SWEEP_COST = 2048;

  /** Marking has a fixed cost too, which equals that of about this many candidates. */
  private static final int MIN_CANDIDATE_LIMIT = 64;

  private static final int SAMPLED_NODES = 128;
  private static final int SAMPLED_ANCESTORS = 64;

  private final Graph graph;
  private final RetainingEdges retaining;
  private final EdgeFilter retainingFilter;
  private final NodeSet removedNodes;
  private final NodeSet removedEdges;

  /** The sources of the removed edges, of which {@link RetainingEdges#holds} may say too much. */
  private final NodeSet sourcesOfRemovedEdges;

  private final IntArrayList candidates = new IntArrayList();
  private NodeSet candidateSet;

  /** What is lost without being a candidate. */
  private NodeSet settled;

  private final NodeSet survivors;
  private final IntArrayList pendingSurvivors = new IntArrayList();

  /** None of the edges may be the super-root's. */
  public Removal(Graph graph, RetainingEdges retaining, NodeSet nodes, NodeSet edges) {
    this.graph = graph;
    this.retaining = retaining;
    this.retainingFilter = retaining.edges();
    this.removedNodes = nodes;
    this.removedEdges = edges;
    this.sourcesOfRemovedEdges = new NodeSet(graph.nodeCount());
    this.candidateSet = new NodeSet(graph.nodeCount());
    this.settled = new NodeSet(graph.nodeCount());
    this.survivors = new NodeSet(graph.nodeCount());
  }

  /** The nodes that are lost, and all the removed ones, held or not. To be called once. */
  public NodeSet lost() {
    int maxCandidates = MIN_CANDIDATE_LIMIT + graph.nodeCount() / MARKS_PER_CANDIDATE;
    boolean areFew =
        retaining.isIndexed()
            ? collectAllCandidates(MIN_CANDIDATE_LIMIT + graph.nodeCount() / NODES_PER_SWEEP_COST)
                || collectSharedCandidates(maxCandidates)
            : collectAllCandidates(maxCandidates);
    return areFew ? rescueCandidates() : markFromRoots();
  }

  /** Tells whether the candidates stayed within a limit. */
  private boolean collectAllCandidates(int limit) {
    if ((long) removedNodes.size() + removedEdges.size() > limit) {
      return false;
    }
    removedNodes.stream().forEach(this::addCandidate);
    removedEdges.stream().forEach(this::addCandidateTargetOf);
    return addDescendants(limit);
  }

  /** Starts again, and settles the sole holdings first. */
  private boolean collectSharedCandidates(int limit) {
    if (removedEdges.size() > limit || touchesMuch()) {
      return false;
    }
    candidates.clear();
    candidateSet = new NodeSet(graph.nodeCount());
    SoleHoldings sole = SoleHoldings.of(graph, retaining, removedNodes, removedEdges);
    settled = NodeSet.wrap(graph.nodeCount(), sole.lost());
    NodeSet children =
        NodeSet.wrap(graph.nodeCount(), sole.shared())
            .map(
                graph.nodeCount(),
                node -> sole.lost().get(retaining.parent(node)) ? node : Graph.NONE);
    if (children.size() > limit) {
      return false;
    }
    children.stream().forEach(this::addCandidate);
    removedEdges.stream().forEach(this::addCandidateTargetOf);
    return addDescendants(limit);
  }

  /** Whether a third of a sample of nodes lies below what is removed, or not far below. */
  private boolean touchesMuch() {
    NodeSet tops = removedEdges.map(graph.nodeCount(), graph::target).plus(removedNodes);
    long below =
        IntStream.range(0, SAMPLED_NODES)
            .map(sample -> (int) ((long) graph.nodeCount() * sample / SAMPLED_NODES))
            .filter(retaining::isHeld)
            .filter(
                node ->
                    IntStream.iterate(node, at -> at != graph.superRoot(), retaining::parent)
                        .limit(SAMPLED_ANCESTORS)
                        .anyMatch(tops::contains))
            .count();
    return 3 * below > SAMPLED_NODES;
  }

  private boolean addDescendants(int limit) {
    for (int i = 0; i < candidates.size(); i++) {
      Job.checkpoint(i);
      int node = candidates.getInt(i);
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        addCandidateIfChild(node, graph.target(edge));
        if (candidates.size() > limit) {
          return false;
        }
      }
    }
    return true;
  }

  private void addCandidateTargetOf(int edge) {
    int source = graph.source(edge);
    sourcesOfRemovedEdges.add(source);
    addCandidateIfChild(source, graph.target(edge));
  }

  private void addCandidateIfChild(int source, int target) {
    if (retaining.isHeld(target) && retaining.parent(target) == source) {
      addCandidate(target);
    }
  }

  private void addCandidate(int node) {
    if (!settled.contains(node) && candidateSet.add(node)) {
      candidates.add(node);
    }
  }

  private NodeSet rescueCandidates() {
    sourcesOfRemovedEdges.stream().filter(this::isUntouched).forEach(this::rescueTargetsOf);
    for (int i = 0; i < candidates.size(); i++) {
      Job.checkpoint(i);
      int node = candidates.getInt(i);
      if (isUndecided(node) && isHeldFromOutside(node)) {
        rescue(node);
      }
      while (!pendingSurvivors.isEmpty()) {
        Job.checkpoint(survivors.size());
        rescueTargetsOf(pendingSurvivors.popInt());
      }
    }
    NodeSet lost = settled;
    candidates.intStream().filter(node -> !survivors.contains(node)).forEach(lost::add);
    return lost;
  }

  private boolean isUntouched(int node) {
    return !candidateSet.contains(node) && !settled.contains(node);
  }

  private boolean isUndecided(int node) {
    return candidateSet.contains(node) && !survivors.contains(node) && !removedNodes.contains(node);
  }

  private boolean isHeldFromOutside(int node) {
    Inbound inbound = retaining.inbound();
    for (int i = inbound.first(node); i < inbound.end(node); i++) {
      int source = inbound.source(i);
      // A node that the super-root holds is its child, and is a candidate only if it is removed.
      if (source != graph.superRoot()
          && isUntouched(source)
          && !sourcesOfRemovedEdges.contains(source)
          && retaining.holds(source, node)) {
        return true;
      }
    }
    return false;
  }

  private void rescueTargetsOf(int source) {
    for (int edge = graph.firstEdge(source); edge < graph.endEdge(source); edge++) {
      if (isUndecided(graph.target(edge)) && remains(source, edge)) {
        rescue(graph.target(edge));
      }
    }
  }

  private void rescue(int node) {
    survivors.add(node);
    pendingSurvivors.add(node);
  }

  private boolean remains(int source, int edge) {
    return retainingFilter.allows(source, edge)
        && (removedEdges.isEmpty() || !removedEdges.contains(edge));
  }

  private NodeSet markFromRoots() {
    Bits removed = removedNodes.toBits();
    Bits marked = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    marker.start(graph.superRoot());
    marker.markReachable(
        (source, edge) -> !removed.get(graph.target(edge)) && remains(source, edge));
    return NodeSet.outside(
        marked, graph.nodeCount(), node -> retaining.isHeld(node) || removed.get(node));
  }
}
