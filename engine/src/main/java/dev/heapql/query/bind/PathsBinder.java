package dev.heapql.query.bind;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.analysis.paths.PathFinder;
import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Root;
import dev.heapql.model.Snapshot;
import dev.heapql.query.builtin.PathRows;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Slots;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code paths}. */
final class PathsBinder {
  private final Binder binder;
  private final Context context;
  private final Coercions coercions;
  private Slots uses = Slots.NONE;

  PathsBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.coercions = new Coercions(binder);
  }

  Relation bind(Expr.Paths paths) {
    int subqueriesBefore = binder.compilation.subqueryCount();
    Function<Frame, PathQuery.@Nullable Origin> from = origin(paths.from());
    Function<Frame, NodeSet> targets = objects(binder.bind(paths.to()), paths.to().span());
    Function<Frame, PathQuery.@Nullable Marks> via = marks(paths.via());
    Function<Frame, PathQuery.@Nullable Marks> avoiding = marks(paths.avoiding());
    Strength through = strength(paths.through());
    boolean repeated = !uses.isEmpty();
    Snapshot snapshot = context.snapshot();
    Function<Frame, Iterable<FoundPath>> search =
        frame -> {
          PathFinder finder =
              new PathFinder(
                  snapshot,
                  new PathQuery(
                      from.apply(frame),
                      targets.apply(frame),
                      via.apply(frame),
                      avoiding.apply(frame),
                      through));
          List<FoundPath> found = finder.best(repeated);
          if (!repeated) {
            context.note(finder, () -> finder.describeMissing(found));
          }
          return paths.all()
              ? Rows.<FoundPath, FoundPath>flatMap(found, best -> finder.allTo(best.target()))
              : found;
        };
    List<PlanNode> inputs =
        binder.compilation.takeSubqueries(subqueriesBefore).stream().map(Relation::plan).toList();
    PlanNode plan = new PlanNode(paths.all() ? "all independent paths" : "path search", inputs);
    return Relation.of(PathRows.TYPE, uses, plan, Coercions.once(uses, search)::apply).asList();
  }

  private Function<Frame, PathQuery.@Nullable Origin> origin(@Nullable Expr from) {
    if (from == null
        || (from instanceof Expr.Call call
            && call.name().equalsIgnoreCase("roots")
            && call.arguments().isEmpty())) {
      return frame -> null;
    }
    Relation rows = use(coercions.objects(binder.bind(from), from.span()));
    Function<Frame, NodeSet> objects = coercions.set(rows, from.span());
    int count = context.objects().count();
    return frame -> {
      Iterator<?> first =
          rows.rowType().isObjects() ? Collections.emptyIterator() : rows.rows(frame).iterator();
      if (!first.hasNext() || !(first.next() instanceof Root root)) {
        return new PathQuery.Origin(Set.of(), objects.apply(frame));
      }
      // By identity, as two records may say the same.
      Set<Root> roots = Collections.newSetFromMap(new IdentityHashMap<>());
      roots.add(root);
      first.forEachRemaining(next -> roots.add((Root) next));
      return new PathQuery.Origin(roots, new NodeSet(count));
    };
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
