package dev.heapql.graph.flow;

import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.store.Store;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds every independent reason for which a target is held: a largest set of paths, as direct as
 * can be, that share only what they must. For one thread.
 *
 * <p>They may share the edges that every path uses, the way to a permanent node, plumbing, and the
 * way from a part of the target to the target. Whether every path uses an edge is judged within the
 * {@link FlowSubgraph} network, which may lack a far-off detour around an edge behind its narrowest
 * place. Where more references lead to a target than {@link DisjointPaths#mostWays} allows, paths
 * may also share the way to the rim of that network. Both can add paths that overlap far from the
 * target.
 */
public final class IndependentPaths {
  /** What only the heap can tell about nodes. */
  public interface Meanings {
    /** Whether a node is there for good, so that what holds it is no reason for what it holds. */
    boolean isPermanent(int node);

    /** Whether a node belongs to a target, so that all its ways to it are one reason. */
    boolean isPartOf(int node, int target);
  }

  private final ReverseSearch walks;
  private final EdgeRoles roles;
  private final Meanings meanings;
  private final Store store;
  private final IntSet cutShort = new IntOpenHashSet();

  public IndependentPaths(ReverseSearch walks, EdgeRoles roles, Meanings meanings, Store store) {
    this.walks = walks;
    this.roles = roles;
    this.meanings = meanings;
    this.store = store;
  }

  /** For how many targets so far the search stopped at its limit. */
  public int targetsCutShort() {
    return cutShort.size();
  }

  /** The paths to one of the targets, most direct first. There are none only if no path exists. */
  public List<Route> to(int target) {
    int end = walks.finalState(target);
    if (!walks.guide().reaches(end)) {
      return List.of();
    }
    DisjointPaths reasons = new DisjointPaths(walks, roles, meanings, end);
    List<Route> routes = new ArrayList<>(reasons.find(store));
    if (reasons.wasCutShort()) {
      cutShort.add(target);
    }
    if (routes.isEmpty()) {
      // Only a path that goes by a permanent node after its via is left out of the network.
      routes.add(walks.bestRoute(end));
    }
    routes.sort(
        Comparator.comparingInt(walks::lastResorts)
            .thenComparingInt(route -> route.edges().length)
            .thenComparingInt(Route::startIndex)
            .thenComparing(Route::edges, Arrays::compare));
    return routes;
  }
}
