package dev.heapql.analysis.paths;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.retention.AllPaths;
import dev.heapql.analysis.retention.Retention;
import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.PathForest;
import dev.heapql.graph.PathGuide;
import dev.heapql.graph.PathRules;
import dev.heapql.graph.PathSearch;
import dev.heapql.graph.Reachability;
import dev.heapql.graph.Route;
import dev.heapql.graph.Strength;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Root;
import dev.heapql.model.Snapshot;
import dev.heapql.model.trace.Shapes;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Answers one {@link PathQuery}. */
public final class PathFinder {
  /** With no more paths than this, sharing the work of their shapes is not worth setting up. */
  private static final int FEW = 8;

  private final Snapshot snapshot;
  private final PathQuery query;
  private final EdgeFilter allowed;

  /** The objects that paths may start from. Their indexes follow those of all the roots. */
  private final int[] startObjects;

  private final Lazy<PathRules> rules;
  private final Lazy<PathGuide> toEverything;
  private final Lazy<AllPaths> allPaths = new Lazy<>(this::prepareAllPaths);
  private final Lazy<Bits> survivors;

  public PathFinder(Snapshot snapshot, PathQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.allowed = allowedEdges();
    this.startObjects = query.from() == null ? new int[0] : query.from().objects().toArray();
    this.rules = new Lazy<>(this::makeRules);
    this.toEverything = new Lazy<>(this::searchEverything);
    this.survivors = new Lazy<>(this::findSurvivors);
  }

  private PathFinder(PathFinder other, NodeSet targets) {
    this.snapshot = other.snapshot;
    this.query = other.query.withTargets(targets);
    this.allowed = other.allowed;
    this.startObjects = other.startObjects;
    this.rules = other.rules;
    this.toEverything = other.toEverything;
    this.survivors = other.survivors;
  }

  /** A finder for other targets, which shares all work that does not depend on them. */
  public PathFinder to(NodeSet targets) {
    return new PathFinder(this, targets);
  }

  /**
   * The best path to each target that has one, the most direct first.
   *
   * @param oneOfMany whether many such queries will follow, so that a tree of all paths will pay
   */
  public List<FoundPath> best(boolean oneOfMany) {
    NodeSet targets = attainableTargets();
    if (targets.isEmpty()) {
      return List.of();
    }
    if (oneOfMany && targets.size() == 1 && !query.isPlain()) {
      int passed = query.via() == null ? 0 : snapshot.graph().nodeCount();
      return new Found(toEverything.get().to(targets.stream().findFirst().orElseThrow() + passed));
    }
    boolean useTree = query.isPlain() && (oneOfMany || snapshot.hasPathTree());
    Optional<PathSearch.Result> known =
        useTree ? snapshot.pathTree().toTargets(targets) : Optional.empty();
    return new Found(
        known.orElseGet(
            () -> PathSearch.toTargets(snapshot.graph(), rules.get(), targets, snapshot.store())));
  }

  /** Every independent reason for which one of the targets is held, the most direct first. */
  public List<FoundPath> allTo(int target) {
    AllPaths paths = allPaths.get();
    synchronized (paths) {
      return paths.to(target).stream().<FoundPath>map(OnRoute::new).toList();
    }
  }

  /** For how many targets {@link #allTo} has stopped at the limit of its search. */
  public int targetsCutShort() {
    if (!allPaths.isComputed()) {
      return 0;
    }
    AllPaths paths = allPaths.get();
    synchronized (paths) {
      return paths.targetsCutShort();
    }
  }

  /** Says how many targets have none of these paths, and why. Empty if all have one. */
  public String describeMissing(List<FoundPath> paths) {
    return new MissingPaths(snapshot, query).describe(paths);
  }

  /** Knowing which targets cannot be reached lets the search stop at the last that can. */
  private NodeSet attainableTargets() {
    PathQuery.Origin from = query.from();
    if (from != null && !from.objects().isEmpty()) {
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
        : AllPaths.of(snapshot, rules.get(), query.targets());
  }

  private PathGuide searchEverything() {
    Graph graph = snapshot.graph();
    return PathGuide.search(graph, rules.get(), new NodeSet(graph.nodeCount()), snapshot.store());
  }

  private PathRules makeRules() {
    PathQuery.Marks via = query.via();
    PathQuery.Marks avoiding = query.avoiding();
    return new PathRules(
        starts(),
        allowed,
        avoiding == null ? null : avoiding.objects(),
        via == null ? null : new PathRules.Via(via.objects(), via.edges()));
  }

  private @Nullable Root rootOfStart(int index) {
    List<Root> roots = snapshot.roots().all();
    return index < roots.size()
        ? roots.get(index)
        : snapshot.roots().of(startObjects[index - roots.size()]).stream().findFirst().orElse(null);
  }

  /** Every root keeps its index, as it has in the tree of all paths. */
  private List<PathRules.Start> starts() {
    PathQuery.Origin from = query.from();
    List<PathRules.Start> starts = new ArrayList<>();
    for (Root root : snapshot.roots().all()) {
      boolean wanted =
          root.strength().isAtLeast(query.through())
              && (from == null || from.roots().contains(root));
      starts.add(
          wanted
              ? new PathRules.Start(root.object(), root.isLastResort())
              : PathRules.Start.NOWHERE);
    }
    for (int object : startObjects) {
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

  private Bits findSurvivors() {
    PathQuery.Origin from = requireNonNull(query.from());
    return Retention.of(snapshot)
        .survivors(from.roots()::contains, from.objects(), query.through());
  }

  private boolean isAlsoHeld(int target) {
    return query.from() != null && survivors.get().get(target);
  }

  private final class OnRoute implements FoundPath {
    private final Route route;

    OnRoute(Route route) {
      this.route = route;
    }

    @Override
    public int target() {
      return route.nodes()[length()];
    }

    @Override
    public int start() {
      return route.nodes()[0];
    }

    @Override
    public @Nullable Root root() {
      return rootOfStart(route.startIndex());
    }

    @Override
    public int length() {
      return route.edges().length;
    }

    @Override
    public int[] nodes() {
      return route.nodes().clone();
    }

    @Override
    public String shape() {
      return Shapes.of(snapshot).shape(root(), route.nodes(), ownEdges());
    }

    @Override
    public Trace trace() {
      return Traces.of(snapshot).trace(root(), route.nodes(), ownEdges());
    }

    @Override
    public boolean alsoHeld() {
      return isAlsoHeld(target());
    }

    /** Two routes may differ only in which of two fields they take between the same objects. */
    private EdgeFilter ownEdges() {
      NodeSet edges = NodeSet.of(snapshot.graph().edgeCount(), route.edges());
      return (source, edge) -> edges.contains(edge);
    }
  }

  /** The paths in a forest. There may be millions, so none has an object until it is read. */
  private final class Found extends AbstractList<FoundPath> implements RandomAccess {
    private final PathForest forest;
    private final IntList positions;
    private final Lazy<IntFunction<String>> shapes;

    Found(PathSearch.Result result) {
      this.forest = result.forest();
      this.positions = result.targets();
      this.shapes =
          new Lazy<>(
              () -> Shapes.of(snapshot).in(forest, PathFinder.this::rootOfStart, allowed)::shape);
    }

    @Override
    public FoundPath get(int index) {
      return new InForest(positions.getInt(index));
    }

    @Override
    public int size() {
      return positions.size();
    }

    private final class InForest implements FoundPath {
      private final int position;

      InForest(int position) {
        this.position = position;
      }

      @Override
      public int target() {
        return forest.node(position);
      }

      @Override
      public int start() {
        return forest.node(forest.startOf(position));
      }

      @Override
      public @Nullable Root root() {
        return rootOfStart(forest.startIndex(forest.startOf(position)));
      }

      @Override
      public int length() {
        return forest.length(position);
      }

      @Override
      public int[] nodes() {
        return forest.nodes(position);
      }

      @Override
      public String shape() {
        return size() <= FEW
            ? Shapes.of(snapshot).shape(root(), nodes(), allowed)
            : shapes.get().apply(position);
      }

      @Override
      public Trace trace() {
        return Traces.of(snapshot).trace(root(), nodes(), allowed);
      }

      @Override
      public boolean alsoHeld() {
        return isAlsoHeld(target());
      }
    }
  }
}
