package dev.heapql.graph.flow;

import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.store.Store;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds every independent reason for which a target is held: a largest set of paths, as direct as
 * can be, that share only what they must. Any number of threads may use it.
 *
 * <p>They may share the edges that every path uses, the path to a permanent node, class metadata
 * edges, and the path from a part of the target to the target. Whether every path uses an edge is
 * judged within the {@link FlowSubgraph} network, which may lack a far-off detour around an edge
 * beyond its minimum cut. Where more references lead to a target than {@link DisjointPaths#maxArcs}
 * allows, paths may also share the path to the frontier of that network. Both can add paths that
 * overlap far from the target.
 */
public final class IndependentPaths {
  /** Which parts of paths may be shared. Only the heap's model knows. */
  public interface SharingRules {
    /**
     * Whether a node lives as long as the program, so that what holds it is no reason for what it
     * holds.
     */
    boolean isPermanent(int node);

    /** Whether a node belongs to a target, so that all its paths to it are one reason. */
    boolean isPartOf(int node, int target);
  }

  private final ReverseSearch search;
  private final Predecessors predecessors;
  private final EdgeRoles roles;
  private final SharingRules sharing;
  private final Store store;
  private final IntSet truncated = IntSets.synchronize(new IntOpenHashSet());

  public IndependentPaths(
      ReverseSearch search, EdgeRoles roles, SharingRules sharing, Store store) {
    this.search = search;
    this.predecessors = new Predecessors(search, roles, sharing);
    this.roles = roles;
    this.sharing = sharing;
    this.store = store;
  }

  /** Whether the search for a target stopped at its limit. */
  public boolean wasTruncated(int target) {
    return truncated.contains(target);
  }

  /** The paths to one of the targets, most direct first. There are none only if no path exists. */
  public List<Route> to(int target) {
    int end = search.finalState(target);
    if (!search.guide().reaches(end)) {
      return List.of();
    }
    DisjointPaths disjoint = new DisjointPaths(search, predecessors, roles, sharing, end);
    List<Route> routes = new ArrayList<>(disjoint.find(store));
    if (disjoint.wasTruncated()) {
      truncated.add(target);
    }
    if (routes.isEmpty()) {
      // Only a path that goes by a permanent node after its via is left out of the network.
      routes.add(search.bestRoute(end));
    }
    routes.sort(
        Comparator.comparingInt(search::lowPriorityHops)
            .thenComparingInt(route -> route.edges().length)
            .thenComparingInt(Route::startIndex)
            .thenComparing(Route::edges, Arrays::compare));
    return routes;
  }
}
