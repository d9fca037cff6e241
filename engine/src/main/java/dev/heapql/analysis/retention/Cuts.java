package dev.heapql.analysis.retention;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.flow.MinCut;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Links;
import dev.heapql.model.references.Root;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;

/**
 * Finds the references to clear so that some objects become unreachable: a minimum cut. Any number
 * of threads may use it.
 */
public final class Cuts {
  private final Snapshot snapshot;
  private final Graph graph;
  private final MinCut minCut;

  private Cuts(Snapshot snapshot) {
    HeapRoles roles = HeapRoles.of(snapshot);
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.minCut =
        new MinCut(
            graph,
            new HeapRetainingEdges(snapshot),
            roles,
            snapshot.edgeLookup(),
            snapshot.store());
  }

  public static Cuts of(Snapshot snapshot) {
    return snapshot.part(Cuts.class, Cuts::new);
  }

  /**
   * The fewest references that code can clear to free all the targets, as near to them as can be,
   * in the order of their sources. An entry of a collection counts as one, though both its key and
   * its value are listed if both lead to a target. Objects that no root reaches need no cut.
   *
   * @throws NoCut if one of the targets is held by references that no code can clear
   */
  public List<Link> cuts(NodeSet targets) {
    OptionalInt pinned = targets.stream().filter(minCut::isPinned).findFirst();
    if (pinned.isPresent()) {
      throw noCut(pinned.getAsInt());
    }
    NodeSet cut = minCut.cut(targets);
    Links links = snapshot.links();
    List<Link> found = new ArrayList<>(cut.size());
    for (PrimitiveIterator.OfInt edges = cut.stream().iterator(); edges.hasNext(); ) {
      Job.checkpoint(found.size());
      int edge = edges.nextInt();
      // The links of a source are listed together, when its first edge comes up.
      if (found.isEmpty() || found.get(found.size() - 1).edge() < edge) {
        found.addAll(links.of(graph.source(edge), cut::contains));
      }
    }
    return found;
  }

  private NoCut noCut(int target) {
    Reachability reachability = snapshot.reachability();
    List<Root> roots =
        snapshot.roots().all().stream()
            .filter(
                root ->
                    snapshot.options().likeMat()
                        || root.strength() == reachability.of(root.object()))
            .toList();
    List<PathRules.Start> starts =
        roots.stream()
            .map(root -> new PathRules.Start(root.object(), root.isLowPriority()))
            .toList();
    PathSearch.Result result =
        PathSearch.toTargets(
            graph,
            new PathRules(starts, minCut::pins, null, null),
            NodeSet.of(graph.nodeCount(), target),
            snapshot.store());
    PathForest forest = result.forest();
    int position = result.targets().getInt(0);
    int[] nodes = forest.nodes(position);
    while (forest.parent(position) != PathForest.NONE) {
      position = forest.parent(position);
    }
    return new NoCut(
        snapshot.objects().describe(target),
        roots.get(forest.startIndex(position)),
        nodes,
        minCut::pins);
  }
}
