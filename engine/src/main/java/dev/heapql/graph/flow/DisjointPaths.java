package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.SUPER_ROOT;
import static dev.heapql.graph.flow.FlowNetwork.TARGETS;
import static dev.heapql.graph.flow.FlowNetwork.UNLIMITED;
import static dev.heapql.graph.flow.FlowSubgraph.GROWTH;
import static dev.heapql.graph.flow.FlowSubgraph.LEAST_BUDGET;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.flow.EdgeRoles.Role;
import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Edge-disjoint paths to one target, as a minimum-cost maximum flow. A unit of flow is a path. */
final class DisjointPaths implements FlowSubgraph.Arcs {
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
  private final Predecessors predecessors;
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

  private boolean isLastNetwork;
  private boolean truncated;

  DisjointPaths(
      ReverseSearch search,
      Predecessors predecessors,
      EdgeRoles roles,
      IndependentPaths.SharingRules sharing,
      int end) {
    this.search = search;
    this.predecessors = predecessors;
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
    for (long budget = LEAST_BUDGET + (long) GROWTH * ends.size(); ; budget *= GROWTH) {
      isLastNetwork = budget > maxArcs() / GROWTH;
      try (Scratch scratch = store.scratch()) {
        FlowSubgraph subgraph = new FlowSubgraph(this, ends, search.stateCount(), budget, scratch);
        MinCostFlow flow = new MinCostFlow(subgraph.network());
        share(flow.cheapestRoute(), subgraph);
        flow.maximize();
        boolean isProved =
            subgraph.isExplored(subgraph.network().reachedFrom(vertex -> vertex == TARGETS));
        if (isProved || isLastNetwork) {
          List<int[]> routes = flow.takeRoutes();
          truncated =
              !isProved || routes.stream().anyMatch(arcs -> startsAtFrontier(arcs, subgraph));
          return routes.stream().map(arcs -> toRoute(arcs, subgraph)).toList();
        }
      }
    }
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

  private long maxArcs() {
    return Math.max(MIN_ARCS, Math.min(MAX_ARCS, ARCS_FOR_ALL_TARGETS / search.targetCount()));
  }

  @Override
  public int inDegree(int state) {
    return predecessors.of(state).inDegree();
  }

  @Override
  public void addArcs(int state, boolean all, FlowSubgraph subgraph) {
    Predecessors.State into = predecessors.of(state);
    boolean isEnd = ends.contains(state);
    if (!isEnd && into.isPermanent()) {
      Route route = search.bestRoute(state);
      subgraph.addArcFromSuperRoot(
          UNLIMITED, cost(search.lowPriorityHops(route), route.edges().length), BY_BEST_ROUTE);
      return;
    }
    for (int start : into.starts()) {
      subgraph.addArcFromSuperRoot(
          UNLIMITED, cost(search.isLowPriorityStart(start) ? 1 : 0, 0), start);
    }
    if (!isEnd && search.isAvoided(state)) {
      return;
    }
    Predecessors.Sink arcs =
        (predecessor, edge, isLowPriority) -> {
          if (!ends.contains(predecessor)) {
            subgraph.addArc(predecessor, 1, cost(isLowPriority ? 1 : 0, 1), edge);
          }
        };
    if (all) {
      into.forEachEdge(arcs);
    } else if (into.hasParent() && isLastNetwork && !liesBehindEnd(state, into)) {
      // Left unexplored, it is taken as permanent: better to report a path twice than to miss one.
      subgraph.addArcFromSuperRoot(UNLIMITED, cost(1, 0), BY_BEST_ROUTE);
    } else if (into.hasParent()) {
      into.forEachEdgeFromParent(arcs);
    }
  }

  /** Mostly the only end is a target, and then the answer for all targets may spare the walk. */
  private boolean liesBehindEnd(int state, Predecessors.State into) {
    return (ends.size() > 1 || into.liesBehindTarget()) && search.guide().passesAny(state, ends);
  }

  private static int cost(int lowPriorityHops, int hops) {
    return (int) Math.min(Integer.MAX_VALUE, (long) lowPriorityHops * LOW_PRIORITY_COST + hops);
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

  /** Whether a route assumes a path to an unexplored state. */
  private boolean startsAtFrontier(int[] arcs, FlowSubgraph subgraph) {
    int first = arcs[arcs.length - 1];
    FlowNetwork network = subgraph.network();
    return network.label(first) == BY_BEST_ROUTE
        && !predecessors.of(subgraph.stateOf(network.tail(first))).isPermanent();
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
