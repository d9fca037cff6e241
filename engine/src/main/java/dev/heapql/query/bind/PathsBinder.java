package dev.heapql.query.bind;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.analysis.paths.PathFinder;
import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.query.builtin.PathRows;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Slots;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code paths}. */
final class PathsBinder {
  private static final Doubt SEARCH_LIMIT =
      new Doubt(
          "so much leads to some targets that the search for all paths stopped at its limit, so rows"
              + " may share references far from the target, and a distant reason may be missing",
          "Ask for fewer targets, or use cuts(), which has no limit.");

  private static final Doubt UNLISTED_STATICS =
      new Doubt(
          "the dump does not record a program's own classes as roots, so a filter on sticky classes"
              + " cannot choose them, and their static fields were not searched",
          "Use all of roots(STICKY_CLASS), or start from the classes: paths from classes(…) to ….");

  private final Binder binder;
  private final Context context;
  private final Coercions coercions;

  /** Whether {@code from} gives objects, and not root records. */
  private boolean fromObjects;

  /** What the clauses other than {@code to} read. */
  private Slots uses = Slots.NONE;

  PathsBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.coercions = new Coercions(binder);
  }

  Relation bind(Expr.Paths paths) {
    int subqueriesBefore = binder.compilation.subqueryCount();
    Function<Frame, PathQuery.@Nullable Origin> from = origin(paths.from());
    Function<Frame, Boolean> skipsStatics =
        Coercions.once(uses, frame -> skipsStatics(paths.from(), from, frame));
    Relation to = coercions.objects(binder.bind(paths.to()), paths.to().span());
    binder.compilation.addSubquery(to);
    Function<Frame, NodeSet> targets = coercions.set(to, paths.to().span());
    Function<Frame, PathQuery.@Nullable Marks> via = marks(paths.via());
    Function<Frame, PathQuery.@Nullable Marks> avoiding = marks(paths.avoiding());
    Strength through = strength(paths.through());
    Snapshot snapshot = context.snapshot();
    Function<Frame, PathFinder> finders =
        Coercions.once(
            uses,
            frame ->
                new PathFinder(
                    snapshot,
                    new PathQuery(
                        from.apply(frame),
                        new NodeSet(0),
                        via.apply(frame),
                        avoiding.apply(frame),
                        through,
                        /* blaming= */ true)));
    boolean onlyTargetsVary = uses.isEmpty() && !to.uses().isEmpty();
    Inputs inputs = Inputs.rows(uses).plus(to.inputs());
    String unbarred = unbarred(paths);
    Function<Frame, Iterable<FoundPath>> search =
        frame -> {
          PathFinder finder = finders.apply(frame).to(targets.apply(frame));
          List<FoundPath> found = finder.best(onlyTargetsVary);
          if (inputs.uses().isEmpty()) {
            context.note(finder, () -> finder.describeMissing(found, unbarred));
          }
          if (skipsStatics.apply(frame) && finder.leavesOutHeldTargets(found)) {
            context.doubt(UNLISTED_STATICS);
          }
          return paths.all()
              ? Rows.<FoundPath, FoundPath>flatMap(found, best -> allTo(best.target(), finder))
              : found;
        };
    List<PlanNode> below =
        binder.compilation.takeSubqueries(subqueriesBefore).stream().map(Relation::plan).toList();
    PlanNode plan = new PlanNode(paths.all() ? "all independent paths" : "path search", below);
    return Relation.of(PathRows.TYPE, inputs, plan, Coercions.once(inputs.uses(), search)::apply)
        .asList();
  }

  private List<FoundPath> allTo(int target, PathFinder finder) {
    List<FoundPath> paths = finder.allTo(target);
    if (finder.targetsCutShort() > 0) {
      context.doubt(SEARCH_LIMIT);
    }
    return paths;
  }

  private Function<Frame, PathQuery.@Nullable Origin> origin(@Nullable Expr from) {
    if (from == null
        || (BareSources.spellOut(binder, from) instanceof Expr.Call call
            && call.name().equalsIgnoreCase("roots")
            && call.arguments().isEmpty())) {
      return frame -> null;
    }
    Relation rows = use(coercions.objects(binder.bind(from), from.span()));
    RootRows roots = RootRows.of(rows.rowType());
    if (roots != null) {
      return frame -> roots.origin(context.snapshot(), rows.rows(frame));
    }
    fromObjects = true;
    return coercions
        .set(rows, from.span())
        .andThen(objects -> new PathQuery.Origin(Set.of(), objects));
  }

  private boolean skipsStatics(
      @Nullable Expr from, Function<Frame, PathQuery.@Nullable Origin> origins, Frame frame) {
    PathQuery.Origin origin = fromObjects ? null : origins.apply(frame);
    return from != null
        && origin != null
        && RootRows.skipsStatics(context.snapshot(), origin.roots(), from.span().text());
  }

  /**
   * A query that shows the targets which this one leaves out: what holds them or, from a set of
   * objects, the paths that were barred.
   */
  private String unbarred(Expr.Paths paths) {
    Expr from = paths.from();
    String to = "to " + operand(paths.to());
    String query =
        from != null && fromObjects
            ? "paths from " + operand(from) + " " + to + " via objects()"
            : "paths " + to;
    Expr.Word through = paths.through();
    return through == null ? query : query + " through " + through.name();
  }

  /** The text of a clause's operand, whose span leaves out the parentheses that it may need. */
  private static String operand(Expr expr) {
    boolean bare =
        expr instanceof Expr.Call
            || expr instanceof Expr.Word
            || expr instanceof Expr.Parenthesized;
    return bare ? expr.span().text() : "(" + expr.span().text() + ")";
  }

  private Function<Frame, PathQuery.@Nullable Marks> marks(List<Expr> patterns) {
    if (patterns.isEmpty()) {
      return frame -> null;
    }
    List<Function<Frame, NodeSet>> objectSets = new ArrayList<>();
    List<Function<Frame, NodeSet>> edgeSets = new ArrayList<>();
    for (Expr pattern : patterns) {
      Lazy<Bound> bound = new Lazy<>(() -> binder.bind(pattern));
      Optional<EdgeSets.Edges> edges = new EdgeSets(binder).find(pattern, bound);
      if (edges.isPresent()) {
        uses = uses.plus(edges.get().uses());
        edgeSets.add(edges.get().set());
      } else {
        objectSets.add(objects(bound.get(), pattern.span()));
      }
    }
    Snapshot snapshot = context.snapshot();
    return frame ->
        new PathQuery.Marks(
            union(objectSets, frame, snapshot.objects().count()),
            union(edgeSets, frame, snapshot.graph().edgeCount()));
  }

  private static NodeSet union(List<Function<Frame, NodeSet>> sets, Frame frame, int bound) {
    if (sets.size() == 1) {
      return sets.get(0).apply(frame);
    }
    NodeSet union = new NodeSet(bound);
    sets.forEach(set -> union.addAll(set.apply(frame)));
    return union;
  }

  private static Strength strength(Expr.@Nullable Word word) {
    if (word == null) {
      return Strength.STRONG;
    }
    List<String> names = Strength.OF_REFERENCES.stream().map(Strength::name).toList();
    return Strength.valueOf(
        EnumConstants.pick(word.name(), names)
            .orElseThrow(
                () ->
                    EnumConstants.notAmong(word.name(), new LinkedHashSet<>(names), word.span())));
  }

  private Function<Frame, NodeSet> objects(Bound bound, Span span) {
    return coercions.set(use(coercions.objects(bound, span)), span);
  }

  private Relation use(Relation relation) {
    uses = uses.plus(relation.uses());
    binder.compilation.addSubquery(relation);
    return relation;
  }
}
