package dev.heapql.analysis.paths;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.retention.AllPaths;
import dev.heapql.analysis.retention.Retention;
import dev.heapql.graph.Bits;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.graph.paths.Route;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers one {@link PathQuery}. */
public final class PathFinder {
  private final Snapshot snapshot;
  private final PathQuery query;
  private final Lazy<SearchSpace> space;
  private final Lazy<SharedSearch> shared;
  private final Lazy<Bits> survivors;
  private final Lazy<AllPaths> allPaths = new Lazy<>(this::prepareAllPaths);

  public PathFinder(Snapshot snapshot, PathQuery query) {
    this(snapshot, query, null);
  }

  private PathFinder(Snapshot snapshot, PathQuery query, @Nullable PathFinder other) {
    this.snapshot = snapshot;
    this.query = query;
    boolean dependsOnTargets = query.hasBarriers() && query.startsAtRoots();
    this.space =
        other == null || dependsOnTargets
            ? new Lazy<>(() -> SearchSpace.of(snapshot, query))
            : other.space;
    this.shared =
        other == null ? new Lazy<>(() -> new SharedSearch(snapshot, query)) : other.shared;
    this.survivors = other == null ? new Lazy<>(this::findSurvivors) : other.survivors;
  }

  /** A finder for other targets, which shares all work that does not depend on them. */
  public PathFinder to(NodeSet targets) {
    return new PathFinder(snapshot, query.withTargets(targets), this);
  }

  /**
   * The best path to each target that has one, the most direct first.
   *
   * @param oneOfMany whether many such queries will follow, so that the shortest-path tree is worth
   *     building
   */
  public List<FoundPath> best(boolean oneOfMany) {
    NodeSet targets = attainableTargets();
    if (targets.isEmpty()) {
      return List.of();
    }
    if (oneOfMany && query.targets().size() == 1 && !query.isPlain()) {
      int target = targets.stream().findFirst().orElseThrow();
      SharedSearch search = shared.get();
      if (search.answersFor(target)) {
        return new ForestPaths(snapshot, search.space(), search.to(target), this::isAlsoHeld);
      }
    }
    boolean useTree = query.isPlain() && (oneOfMany || snapshot.hasPathTree());
    Optional<PathSearch.Result> known =
        useTree ? snapshot.pathTree().toTargets(targets) : Optional.empty();
    PathSearch.Result result =
        known.orElseGet(
            () ->
                PathSearch.toTargets(
                    snapshot.graph(), space.get().rules(), targets, snapshot.store()));
    return new ForestPaths(snapshot, space.get(), result, this::isAlsoHeld);
  }

  /** Every independent reason for which one of the targets is held, the most direct first. */
  public List<FoundPath> allTo(int target) {
    List<Route> routes = allPaths.get().to(target);
    // Two paths to a class are one reason for what its static field holds.
    Set<RoutePath.Identity> seen = new HashSet<>();
    List<FoundPath> distinct = new ArrayList<>();
    for (Route route : routes) {
      RoutePath path = new RoutePath(snapshot, space.get(), route, this::isAlsoHeld);
      if (seen.add(path.identity())) {
        distinct.add(path);
      }
    }
    return distinct;
  }

  /** Whether {@link #allTo} has stopped at the limit of its search for a target. */
  public boolean wasTruncated(int target) {
    return allPaths.get().wasTruncated(target);
  }

  /**
   * Says how many targets have none of these paths, and why. Empty if all have one.
   *
   * @param unbarred the text of a query that shows the targets which barriers have left out
   */
  public String describeMissing(List<FoundPath> paths, String unbarred) {
    return new MissingPaths(snapshot, query).describe(paths, unbarred);
  }

  /** Whether a target that some root reaches strongly enough has none of these paths. */
  public boolean leavesOutHeldTargets(List<FoundPath> paths) {
    return paths.size() < attainableTargets().size();
  }

  /** Knowing which targets cannot be reached lets the search stop at the last that can. */
  private NodeSet attainableTargets() {
    if (!query.startsAtRoots()) {
      return query.targets();
    }
    Reachability reachability = snapshot.reachability();
    return query
        .targets()
        .map(
            snapshot.objects().count(),
            target ->
                reachability.of(target).isAtLeast(query.through()) ? target : HeapObjects.NONE);
  }

  private AllPaths prepareAllPaths() {
    return query.isPlain()
        ? AllPaths.fromRoots(snapshot, query.targets())
        : AllPaths.of(snapshot, space.get().rules(), query.targets());
  }

  private Bits findSurvivors() {
    PathQuery.Origin from = requireNonNull(query.from());
    NodeSet none = new NodeSet(snapshot.objects().count());
    Retention retention = Retention.of(snapshot);
    if (!query.blamesRoots()) {
      return retention.survivors(from.roots()::contains, from.objects(), none, query.through());
    }
    // Statics and threads are removed only with their own roots, whatever else holds a loader or a
    // thread.
    Anchors anchors = Anchors.of(snapshot, query.withTargets(none), none);
    NodeSet classes = VmObjects.of(snapshot).classes();
    NodeSet removed = anchors.own().intersect(classes);
    from.roots().stream()
        .filter(root -> root.kind() == RootKind.THREAD_OBJECT)
        .forEach(root -> removed.add(root.object()));
    return retention.survivors(
        from.roots()::contains, removed, anchors.foreign().intersect(classes), query.through());
  }

  private boolean isAlsoHeld(int target) {
    return query.from() != null && survivors.get().get(target);
  }
}
