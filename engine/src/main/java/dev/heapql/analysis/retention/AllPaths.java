package dev.heapql.analysis.retention;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.graph.flow.IndependentPaths;
import dev.heapql.graph.paths.PathGuide;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.ReverseSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.model.Snapshot;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/**
 * Finds every independent reason for which each of some targets is held. Any number of threads may
 * use it.
 */
public final class AllPaths {
  private final IndependentPaths paths;

  private AllPaths(Snapshot snapshot, PathRules rules, PathGuide guide, NodeSet targets) {
    HeapRoles roles = HeapRoles.of(snapshot);
    ReverseSearch search =
        new ReverseSearch(
            snapshot.graph(), snapshot.inbound(), snapshot.edgeLookup(), rules, guide, targets);
    this.paths =
        new IndependentPaths(search, roles, SharedPathRules.of(snapshot), snapshot.store());
  }

  /**
   * Prepares for the paths that some rules allow, which takes one search of the heap.
   *
   * @param targets all that will be asked about. An edge out of one has low priority
   */
  public static AllPaths of(Snapshot snapshot, PathRules rules, NodeSet targets) {
    PathRules distinct = withoutRepeatedLocals(snapshot, rules);
    return new AllPaths(
        snapshot,
        distinct,
        PathGuide.search(snapshot.graph(), distinct, targets, snapshot.store()),
        targets);
  }

  /**
   * Prepares for strong paths from any root, mostly without a search. The index of a start is one
   * in {@link Roots#all}.
   */
  public static AllPaths fromRoots(Snapshot snapshot, NodeSet targets) {
    Graph graph = snapshot.graph();
    List<PathRules.Start> starts =
        snapshot.roots().all().stream()
            .map(
                root ->
                    root.strength() == Strength.STRONG
                        ? new PathRules.Start(root.object(), root.isLowPriority())
                        : PathRules.Start.NOWHERE)
            .toList();
    PathRules rules =
        new PathRules(
            starts, (source, edge) -> graph.strength(source, edge) == Strength.STRONG, null, null);
    PathGuide guide = PathGuide.of(snapshot.pathTree(), snapshot.reachability()::isStrong);
    // The tree knows nothing of the targets, so its path to a class may go through one needlessly.
    boolean misleads =
        SharedPathRules.of(snapshot).permanent().stream()
            .anyMatch(node -> guide.passesAny(node, targets));
    return misleads
        ? of(snapshot, rules, targets)
        : new AllPaths(snapshot, withoutRepeatedLocals(snapshot, rules), guide, targets);
  }

  /** The paths to one of the targets, most direct first. There are none only if no path exists. */
  public List<Route> to(int target) {
    return paths.to(target);
  }

  /** Whether the search for a target stopped at its limit. */
  public boolean wasTruncated(int target) {
    return paths.wasTruncated(target);
  }

  /**
   * A stack local is both a root and an edge from its thread. Where it is a start, the edge is
   * dropped.
   */
  private static PathRules withoutRepeatedLocals(Snapshot snapshot, PathRules rules) {
    Graph graph = snapshot.graph();
    IntSet lowPriorityStarts = new IntOpenHashSet();
    rules.starts().stream()
        .filter(PathRules.Start::lowPriority)
        .forEach(start -> lowPriorityStarts.add(start.node()));
    PathRules.Via via = rules.via();
    NodeSet repeated = new NodeSet(graph.edgeCount());
    Locals.of(snapshot)
        .filter(local -> lowPriorityStarts.contains(local.target()))
        .filter(local -> via == null || !via.nodes().contains(local.source()))
        .forEach(local -> repeated.add(local.edge()));
    EdgeFilter allowed = rules.edges();
    EdgeFilter distinct =
        (source, edge) ->
            allowed.allows(source, edge)
                && !(graph.kind(edge) == EdgeKind.LOW_PRIORITY && repeated.contains(edge));
    return new PathRules(rules.starts(), distinct, rules.avoided(), via);
  }
}
