package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.ORIGIN;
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

/** The flow problem of {@link IndependentPaths} for one target. A unit of flow is a path. */
final class DisjointPaths implements FlowSubgraph.Problem<List<Route>> {
  /** In hops. */
  private static final int LAST_RESORT_COST = 1 << 20;

  /** Labels the arc from a permanent node. Other arcs to the origin have the index of a start. */
  private static final int BY_BEST_ROUTE = -1;

  // In a heap that is one tangle, proving that nothing else leads to a target means reading all of
  // it. These limits keep many targets from costing that much each.
  private static final long WAYS_FOR_ALL_TARGETS = 1 << 24;
  private static final long FEWEST_WAYS = 1 << 15;
  private static final long MOST_WAYS = 1 << 21;

  private final ReverseSearch walks;
  private final PathGuide guide;
  private final EdgeRoles roles;
  private final IndependentPaths.Meanings meanings;
  private final int end;

  /** The target, and all that holds it by plumbing alone, as classes and instances do a loader. */
  private final NodeSet ends;

  /** For each of the ends but the target, its next edge toward it. */
  private final Int2IntOpenHashMap plumbing = new Int2IntOpenHashMap();

  private boolean cutShort;

  DisjointPaths(ReverseSearch walks, EdgeRoles roles, IndependentPaths.Meanings meanings, int end) {
    this.walks = walks;
    this.guide = walks.guide();
    this.roles = roles;
    this.meanings = meanings;
    this.end = end;
    this.ends = NodeSet.of(walks.stateCount(), end);
  }

  /** Whether the search stopped at its limit, before the narrowest place was proved. */
  boolean wasCutShort() {
    return cutShort;
  }

  List<Route> find(Store store) {
    if (!walks.hasVia()) {
      followPlumbing();
    }
    return FlowSubgraph.solve(this, ends, walks.stateCount(), store);
  }

  private void followPlumbing() {
    IntArrayList found = IntArrayList.of(end);
    for (int i = 0; i < found.size(); i++) {
      Job.checkpoint(i);
      int node = found.getInt(i);
      walks.forEachHolder(
          node,
          holder -> {
            for (int edge : walks.isAvoided(holder) ? IntList.of() : walks.edges(holder, node)) {
              if (roles.roleOf(holder, edge) == Role.PLUMBING && ends.add(holder)) {
                plumbing.put(holder, edge);
                found.add(holder);
              }
            }
          });
    }
  }

  @Override
  public long mostWays() {
    return Math.max(FEWEST_WAYS, Math.min(MOST_WAYS, WAYS_FOR_ALL_TARGETS / walks.targetCount()));
  }

  @Override
  public int wayCount(int state) {
    return walks.isAvoided(state) || isPermanent(state) ? 1 : walks.holderCount(state);
  }

  @Override
  public void addWays(int state, boolean all, FlowSubgraph upstream) {
    boolean isEnd = ends.contains(state);
    if (!isEnd && isPermanent(state)) {
      Route route = walks.bestRoute(state);
      upstream.addWayFromOrigin(
          UNLIMITED, cost(walks.lastResorts(route), route.edges().length), BY_BEST_ROUTE);
      return;
    }
    for (int start : walks.startsAt(state)) {
      upstream.addWayFromOrigin(UNLIMITED, cost(walks.isLastResortStart(start) ? 1 : 0, 0), start);
    }
    if (!isEnd && walks.isAvoided(state)) {
      return;
    }
    int parent = guide.reaches(state) ? guide.parent(state) : PathGuide.NONE;
    if (all) {
      // A collection's many ways to one of its entries are one, and the guide has the best.
      boolean onlyByParent = parent != PathGuide.NONE && isInsideCollection(parent, state);
      walks.forEachHolder(
          state, holder -> addEdges(holder, state, holder == parent || !onlyByParent, upstream));
    } else if (upstream.isLast() && parent != PathGuide.NONE && !guide.passesAny(state, ends)) {
      // Left unexplored, it is taken as permanent: better a reason told twice than one missed.
      upstream.addWayFromOrigin(UNLIMITED, cost(1, 0), BY_BEST_ROUTE);
    } else if (parent != PathGuide.NONE) {
      addEdges(parent, state, true, upstream);
    }
  }

  private boolean isPermanent(int state) {
    return meanings.isPermanent(walks.nodeOf(state))
        && !walks.isAvoided(state)
        && !walks.liesBehindTarget(state);
  }

  private boolean isInsideCollection(int holder, int state) {
    return roles.isInternal(walks.nodeOf(state))
        && walks.edges(holder, state).intStream().anyMatch(edge -> isStructure(holder, edge));
  }

  private boolean isStructure(int holder, int edge) {
    return roles.roleOf(walks.nodeOf(holder), edge) == Role.STRUCTURE;
  }

  /** Of parallel edges inside a collection, at most the first is added. */
  private void addEdges(int holder, int state, boolean withStructure, FlowSubgraph upstream) {
    if (ends.contains(holder) || isRoundabout(holder)) {
      return;
    }
    boolean wantsStructure = withStructure;
    for (int edge : walks.edges(holder, state)) {
      boolean structure = isStructure(holder, edge);
      if (wantsStructure || !structure) {
        upstream.addWay(
            holder, 1, cost(walks.isLastResort(walks.nodeOf(holder), edge) ? 1 : 0, 1), edge);
      }
      wantsStructure &= !structure;
    }
  }

  /** Any object leads on to every class, so a via would otherwise admit every static. */
  private boolean isRoundabout(int state) {
    int node = walks.nodeOf(state);
    return walks.hasPassed(state) && meanings.isPermanent(node) && guide.reaches(node);
  }

  private static int cost(int lastResorts, int hops) {
    return (int) Math.min(Integer.MAX_VALUE, (long) lastResorts * LAST_RESORT_COST + hops);
  }

  @Override
  public Bits flow(FlowSubgraph upstream) {
    FlowNetwork network = upstream.network();
    MinCostFlow flow = new MinCostFlow(network);
    share(flow.cheapestRoute(), upstream);
    flow.maximize();
    return network.reachedFrom(vertex -> vertex == TARGETS);
  }

  /** Lifts the limit from the arcs of a route that all paths may share. */
  private void share(int[] route, FlowSubgraph upstream) {
    FlowNetwork network = upstream.network();
    Bottlenecks bottlenecks = new Bottlenecks(network, route);
    int part = route.length - 1;
    while (part > 0
        && !(bottlenecks.hasVertex(part) && isPart(network.tail(route[part]), upstream))) {
      part--;
    }
    int sharedFromEnd = 0;
    for (int place = 0; place < route.length; place++) {
      if (place < part || bottlenecks.hasArc(place)) {
        network.setCapacity(route[place], UNLIMITED);
        sharedFromEnd += sharedFromEnd == place ? 1 : 0;
      }
    }
    // A start from which all is shared is one reason, and not countless ones.
    for (int place = 0; place <= sharedFromEnd && place < route.length; place++) {
      limitStarts(network.tail(route[place]), network);
    }
  }

  private boolean isPart(int vertex, FlowSubgraph upstream) {
    return meanings.isPartOf(walks.nodeOf(upstream.stateOf(vertex)), walks.nodeOf(end));
  }

  private static void limitStarts(int vertex, FlowNetwork network) {
    for (int arc = network.firstArc(vertex); arc != NO_ARC; arc = network.nextArc(arc)) {
      if (network.head(arc) == ORIGIN) {
        network.setCapacity(arc, 1);
      }
    }
  }

  @Override
  public List<Route> answer(FlowSubgraph upstream, Bits near) {
    List<int[]> routes = new MinCostFlow(upstream.network()).takeRoutes();
    cutShort =
        !upstream.isExplored(near) || routes.stream().anyMatch(arcs -> startsAtRim(arcs, upstream));
    return routes.stream().map(arcs -> toRoute(arcs, upstream)).toList();
  }

  /** Whether a route takes the way to an unexplored state for granted. */
  private boolean startsAtRim(int[] arcs, FlowSubgraph upstream) {
    int first = arcs[arcs.length - 1];
    FlowNetwork network = upstream.network();
    return network.label(first) == BY_BEST_ROUTE
        && !isPermanent(upstream.stateOf(network.tail(first)));
  }

  private Route toRoute(int[] arcs, FlowSubgraph upstream) {
    FlowNetwork network = upstream.network();
    int first = arcs[arcs.length - 1];
    Route beginning =
        network.label(first) == BY_BEST_ROUTE
            ? walks.bestRoute(upstream.stateOf(network.tail(first)))
            : walks.route(network.label(first), new int[0]);
    IntArrayList edges = new IntArrayList(beginning.edges());
    for (int place = arcs.length - 2; place >= 0; place--) {
      edges.add(network.label(arcs[place]));
    }
    Graph graph = walks.graph();
    int node = edges.isEmpty() ? beginning.nodes()[0] : graph.target(edges.topInt());
    while (plumbing.containsKey(node)) {
      edges.add(plumbing.get(node));
      node = graph.target(edges.topInt());
    }
    return walks.route(beginning.startIndex(), edges.toIntArray());
  }
}
