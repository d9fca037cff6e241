package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
import static dev.heapql.graph.flow.FlowNetwork.TARGETS;
import static dev.heapql.graph.flow.FlowNetwork.UNLIMITED;

import dev.heapql.graph.Bits;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.flow.EdgeRoles.Role;
import dev.heapql.graph.paths.PathGuide;
import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Edge-disjoint paths to one target, as a minimum-cost maximum flow. A unit of flow is a path. */
final class DisjointPaths implements FlowSubgraph.Problem<List<Route>> {
  /** In hops. */
  private static final int LOW_PRIORITY_COST = 1 << 20;

  /**
   * Labels the arc from a permanent node. Other arcs to the super-root have the index of a start.
   */
  private static final int BY_BEST_ROUTE = -1;

  // In a heap that is one strongly connected component, proving that nothing else leads to a target
  // means reading all of it. These limits keep many targets from costing that much each.
  private static final long ARCS_FOR_ALL_TARGETS = 1 << 24;
  private static final long MIN_ARCS = 1 << 15;
  private static final long MAX_ARCS = 1 << 21;

  private final ReverseSearch search;
  private final PathGuide guide;
  private final EdgeRoles roles;
  private final IndependentPaths.SharingRules sharing;
  private final int end;

  /**
   * The target, and all that reaches it by class metadata edges alone, as classes and instances do
   * their loader.
   */
  private final NodeSet ends;

  /** For each of the ends but the target, its next edge toward it. */
  private final Int2IntOpenHashMap metadataEdges = new Int2IntOpenHashMap();

  private boolean truncated;

  DisjointPaths(
      ReverseSearch search, EdgeRoles roles, IndependentPaths.SharingRules sharing, int end) {
    this.search = search;
    this.guide = search.guide();
    this.roles = roles;
    this.sharing = sharing;
    this.end = end;
    this.ends = NodeSet.of(search.stateCount(), end);
  }

  /** Whether the search stopped at its limit, before the minimum cut was proved. */
  boolean wasTruncated() {
    return truncated;
  }

  List<Route> find(Store store) {
    if (!search.hasVia()) {
      followMetadataEdges();
    }
    return FlowSubgraph.solve(this, ends, search.stateCount(), store);
  }

  private void followMetadataEdges() {
    IntArrayList found = IntArrayList.of(end);
    for (int i = 0; i < found.size(); i++) {
      Job.checkpoint(i);
      int node = found.getInt(i);
      search.forEachPredecessor(
          node,
          predecessor -> {
            for (int edge :
                search.isAvoided(predecessor) ? IntList.of() : search.edges(predecessor, node)) {
              if (roles.roleOf(predecessor, edge) == Role.CLASS_METADATA && ends.add(predecessor)) {
                metadataEdges.put(predecessor, edge);
                found.add(predecessor);
              }
            }
          });
    }
  }

  @Override
  public long maxArcs() {
    return Math.max(MIN_ARCS, Math.min(MAX_ARCS, ARCS_FOR_ALL_TARGETS / search.targetCount()));
  }

  @Override
  public int inDegree(int state) {
    return search.isAvoided(state) || isPermanent(state) ? 1 : search.predecessorCount(state);
  }

  @Override
  public void addArcs(int state, boolean all, FlowSubgraph subgraph) {
    boolean isEnd = ends.contains(state);
    if (!isEnd && isPermanent(state)) {
      Route route = search.bestRoute(state);
      subgraph.addArcFromSuperRoot(
          UNLIMITED, cost(search.lowPriorityHops(route), route.edges().length), BY_BEST_ROUTE);
      return;
    }
    for (int start : search.startsAt(state)) {
      subgraph.addArcFromSuperRoot(
          UNLIMITED, cost(search.isLowPriorityStart(start) ? 1 : 0, 0), start);
    }
    if (!isEnd && search.isAvoided(state)) {
      return;
    }
    int parent = guide.reaches(state) ? guide.parent(state) : PathGuide.NONE;
    if (all) {
      // A collection's many internal paths to one entry count as one, and the guide has the best.
      boolean onlyByParent = parent != PathGuide.NONE && isInsideCollection(parent, state);
      search.forEachPredecessor(
          state,
          predecessor ->
              addEdges(predecessor, state, predecessor == parent || !onlyByParent, subgraph));
    } else if (subgraph.isLast() && parent != PathGuide.NONE && !guide.passesAny(state, ends)) {
      // Left unexplored, it is taken as permanent: better to report a path twice than to miss one.
      subgraph.addArcFromSuperRoot(UNLIMITED, cost(1, 0), BY_BEST_ROUTE);
    } else if (parent != PathGuide.NONE) {
      addEdges(parent, state, true, subgraph);
    }
  }

  private boolean isPermanent(int state) {
    return sharing.isPermanent(search.nodeOf(state))
        && !search.isAvoided(state)
        && !search.liesBehindTarget(state);
  }

  private boolean isInsideCollection(int predecessor, int state) {
    return roles.isInternal(search.nodeOf(state))
        && search
            .edges(predecessor, state)
            .intStream()
            .anyMatch(edge -> isStructure(predecessor, edge));
  }

  private boolean isStructure(int predecessor, int edge) {
    return roles.roleOf(search.nodeOf(predecessor), edge) == Role.STRUCTURE;
  }

  /** Of parallel edges inside a collection, at most the first is added. */
  private void addEdges(int predecessor, int state, boolean withStructure, FlowSubgraph subgraph) {
    if (ends.contains(predecessor) || isRoundabout(predecessor)) {
      return;
    }
    boolean wantsStructure = withStructure;
    for (int edge : search.edges(predecessor, state)) {
      boolean structure = isStructure(predecessor, edge);
      if (wantsStructure || !structure) {
        subgraph.addArc(
            predecessor,
            1,
            cost(search.isLowPriority(search.nodeOf(predecessor), edge) ? 1 : 0, 1),
            edge);
      }
      wantsStructure &= !structure;
    }
  }

  /** Any object leads on to every class, so a via would otherwise admit every static. */
  private boolean isRoundabout(int state) {
    int node = search.nodeOf(state);
    return search.hasPassed(state) && sharing.isPermanent(node) && guide.reaches(node);
  }

  private static int cost(int lowPriorityHops, int hops) {
    return (int) Math.min(Integer.MAX_VALUE, (long) lowPriorityHops * LOW_PRIORITY_COST + hops);
  }

  @Override
  public Bits flow(FlowSubgraph subgraph) {
    FlowNetwork network = subgraph.network();
    MinCostFlow flow = new MinCostFlow(network);
    share(flow.cheapestRoute(), subgraph);
    flow.maximize();
    return network.reachedFrom(vertex -> vertex == TARGETS);
  }

  /** Gives unlimited capacity to the arcs of a route that all paths may share. */
  private void share(int[] route, FlowSubgraph subgraph) {
    FlowNetwork network = subgraph.network();
    Bottlenecks bottlenecks = new Bottlenecks(network, route);
    int part = route.length - 1;
    while (part > 0
        && !(bottlenecks.hasVertex(part) && isPart(network.tail(route[part]), subgraph))) {
      part--;
    }
    int sharedFromEnd = 0;
    for (int position = 0; position < route.length; position++) {
      if (position < part || bottlenecks.hasArc(position)) {
        network.setCapacity(route[position], UNLIMITED);
        sharedFromEnd += sharedFromEnd == position ? 1 : 0;
      }
    }
    // A start from which all is shared is one reason, and not countless ones.
    for (int position = 0; position <= sharedFromEnd && position < route.length; position++) {
      limitStarts(network.tail(route[position]), network);
    }
  }

  private boolean isPart(int vertex, FlowSubgraph subgraph) {
    return sharing.isPartOf(search.nodeOf(subgraph.stateOf(vertex)), search.nodeOf(end));
  }

  private static void limitStarts(int vertex, FlowNetwork network) {
    for (int arc = network.firstArc(vertex); arc != NO_ARC; arc = network.nextArc(arc)) {
      if (network.head(arc) == SUPER_ROOT) {
        network.setCapacity(arc, 1);
      }
    }
  }

  @Override
  public List<Route> answer(FlowSubgraph subgraph, Bits near) {
    List<int[]> routes = new MinCostFlow(subgraph.network()).takeRoutes();
    truncated =
        !subgraph.isExplored(near)
            || routes.stream().anyMatch(arcs -> startsAtFrontier(arcs, subgraph));
    return routes.stream().map(arcs -> toRoute(arcs, subgraph)).toList();
  }

  /** Whether a route assumes a path to an unexplored state. */
  private boolean startsAtFrontier(int[] arcs, FlowSubgraph subgraph) {
    int first = arcs[arcs.length - 1];
    FlowNetwork network = subgraph.network();
    return network.label(first) == BY_BEST_ROUTE
        && !isPermanent(subgraph.stateOf(network.tail(first)));
  }

  private Route toRoute(int[] arcs, FlowSubgraph subgraph) {
    FlowNetwork network = subgraph.network();
    int first = arcs[arcs.length - 1];
    Route beginning =
        network.label(first) == BY_BEST_ROUTE
            ? search.bestRoute(subgraph.stateOf(network.tail(first)))
            : search.route(network.label(first), new int[0]);
    IntArrayList edges = new IntArrayList(beginning.edges());
    for (int position = arcs.length - 2; position >= 0; position--) {
      edges.add(network.label(arcs[position]));
    }
    Graph graph = search.graph();
    int node = edges.isEmpty() ? beginning.nodes()[0] : graph.target(edges.topInt());
    while (metadataEdges.containsKey(node)) {
      edges.add(metadataEdges.get(node));
      node = graph.target(edges.topInt());
    }
    return search.route(beginning.startIndex(), edges.toIntArray());
  }
}
