package dev.heapql.analysis.paths;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.graph.paths.AncestorFinder;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.StaticStarts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query and its barriers, as the rules of a search. */
final class SearchSpace {
  private final Snapshot snapshot;
  private final PathQuery query;
  private final Barriers barriers;
  private final EdgeFilter allowed;

  private final StaticStarts statics;

  /**
   * The last that was asked for. The rows of a correlated query share a forest, and its memo of
   * ancestors.
   */
  private @Nullable AncestorFinder staticValues;

  /** The starts that are no root records. Their indexes follow those of all the roots. */
  private final int[] otherStarts;

  SearchSpace(Snapshot snapshot, PathQuery query, Barriers barriers) {
    this.snapshot = snapshot;
    this.query = query;
    this.barriers = barriers;
    this.allowed = allowedEdges();
    this.statics = new StaticStarts(snapshot, allowed);
    PathQuery.Origin from = query.from();
    this.otherStarts =
        (from == null || query.startsAtRoots() ? barriers.staticRoots() : from.objects()).toArray();
  }

  static SearchSpace of(Snapshot snapshot, PathQuery query) {
    return new SearchSpace(snapshot, query, Barriers.of(snapshot, query));
  }

  PathRules rules() {
    PathQuery.Marks via = query.via();
    PathQuery.Marks avoiding = query.avoiding();
    NodeSet avoided =
        avoiding == null ? barriers.closed() : barriers.closed().plus(avoiding.objects());
    EdgeFilter open = barriers.edges();
    return new PathRules(
        starts(),
        query.hasBarriers()
            ? (source, edge) -> allowed.allows(source, edge) && open.allows(source, edge)
            : allowed,
        avoided.isEmpty() ? null : avoided,
        via == null ? null : new PathRules.Via(via.objects(), via.edges()));
  }

  /** The references that {@code through} and {@code avoiding} allow. */
  EdgeFilter allowed() {
    return allowed;
  }

  /**
   * Whether a path is shown from its last static field on. That would hide the start or the {@code
   * via} of a query that asks for one.
   */
  boolean trimsToStatics() {
    return query.via() == null && query.startsAtRoots();
  }

  StaticStarts statics() {
    return statics;
  }

  /** Finds the value of the last static field on a path, if paths are trimmed. */
  synchronized AncestorFinder staticValuesIn(PathForest forest) {
    if (staticValues == null || !staticValues.isFor(forest)) {
      boolean trims = trimsToStatics();
      staticValues =
          new AncestorFinder(
              forest,
              at ->
                  trims && statics.isStaticField(forest.node(forest.parent(at)), forest.node(at)));
    }
    return staticValues;
  }

  /** The root for an index in {@link PathRules#starts}, if that start is one. */
  @Nullable Root rootOfStart(int index) {
    List<Root> roots = snapshot.roots().all();
    if (index < roots.size()) {
      return roots.get(index);
    }
    int object = otherStarts[index - roots.size()];
    return query.startsAtRoots()
        ? snapshot.roots().ofStatics(object)
        : snapshot.roots().of(object).stream().findFirst().orElse(null);
  }

  /** Every root keeps its index, as it has in the tree of all paths. */
  private List<PathRules.Start> starts() {
    PathQuery.Origin from = query.from();
    List<PathRules.Start> starts = new ArrayList<>();
    for (Root root : snapshot.roots().all()) {
      boolean wanted =
          root.strength().isAtLeast(query.through())
              && (from == null || from.roots().contains(root))
              && !barriers.staticRoots().contains(root.object());
      starts.add(
          wanted
              ? new PathRules.Start(root.object(), root.isLowPriority())
              : PathRules.Start.NOWHERE);
    }
    for (int object : otherStarts) {
      starts.add(new PathRules.Start(object, false));
    }
    return starts;
  }

  private EdgeFilter allowedEdges() {
    Graph graph = snapshot.graph();
    Strength through = query.through();
    PathQuery.Marks avoiding = query.avoiding();
    NodeSet avoided = avoiding == null || avoiding.edges().isEmpty() ? null : avoiding.edges();
    return (source, edge) ->
        graph.strength(source, edge).isAtLeast(through)
            && (avoided == null || !avoided.contains(edge));
  }
}
