package dev.heapql.query.bind.queries;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.analysis.paths.PathFinder;
import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.grammar.Expr;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.names.BareSources;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.builtin.sources.PathRows;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ObjectSets;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Binds {@code paths}. */
public final class PathsBinder {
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

  public PathsBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.coercions = new Coercions(binder);
  }

  public Relation bind(Expr.Paths paths) {
    Term from = origin(paths.from());
    Term to = coercions.objectSet(binder.bind(paths.to()), paths.to().span());
    List<Term> clauses = List.of(from, marks(paths.via()), marks(paths.avoiding()));
    Term finder = finder(clauses, strength(paths.through()), paths);
    boolean onlyTargetsVary = finder.isClosed() && !to.isClosed();
    String unbarred = finder.isClosed() && to.isClosed() ? unbarred(paths) : null;
    RowSource search = operands -> search(operands, paths.all(), onlyTargetsVary, unbarred);
    RowSource source = unbarred == null ? search : searchingOnce(search);
    String label = paths.all() ? "all independent paths" : "path search";
    return Relation.scan(PathRows.TYPE, label, List.of(finder, to), source).asList();
  }

  /** What all clauses but {@code to} make. It is made once, unless they read an outer row. */
  private record Finder(PathFinder finder, boolean skipsStatics) {}

  private Term finder(List<Term> clauses, Strength through, Expr.Paths paths) {
    Snapshot snapshot = context.snapshot();
    return Term.function(
        Type.LIST,
        "finder",
        clauses,
        given -> {
          PathQuery.Origin origin = (PathQuery.Origin) given[0];
          PathQuery query =
              new PathQuery(
                  origin,
                  new NodeSet(0),
                  (PathQuery.Marks) given[1],
                  (PathQuery.Marks) given[2],
                  through,
                  /* blaming= */ true);
          return new Finder(new PathFinder(snapshot, query), skipsStatics(paths.from(), origin));
        });
  }

  /**
   * Finds the paths of one run.
   *
   * @param unbarred the query for a note on the targets without a path, if there is to be one
   */
  private Iterable<FoundPath> search(
      Operands operands, boolean all, boolean onlyTargetsVary, @Nullable String unbarred) {
    Finder prepared = (Finder) requireNonNull(operands.get(0));
    PathFinder finder = prepared.finder().to((NodeSet) requireNonNull(operands.get(1)));
    List<FoundPath> found = finder.best(onlyTargetsVary);
    if (unbarred != null) {
      context.note(finder, () -> finder.describeMissing(found, unbarred));
    }
    if (prepared.skipsStatics() && finder.leavesOutHeldTargets(found)) {
      context.doubt(UNLISTED_STATICS);
    }
    return all ? allTo(found, finder) : found;
  }

  /** So that reading a result again, or going on from it as {@code _}, takes no second search. */
  private static RowSource searchingOnce(RowSource search) {
    AtomicReference<@Nullable Iterable<?>> found = new AtomicReference<>();
    return operands -> {
      Iterable<?> known = found.get();
      if (known == null) {
        known = search.rows(operands);
        found.set(known);
      }
      return known;
    };
  }

  /** Only a target whose paths are read can raise a doubt. */
  private Iterable<FoundPath> allTo(List<FoundPath> best, PathFinder finder) {
    record Found(int target, List<FoundPath> paths) {}
    return Rows.<Found, FoundPath>flatMap(
        Rows.mapAhead(best, path -> new Found(path.target(), finder.allTo(path.target()))),
        found -> {
          if (finder.wasTruncated(found.target())) {
            context.doubt(SEARCH_LIMIT);
          }
          return found.paths();
        });
  }

  /** What gives the {@link PathQuery.Origin}, or null for all roots. */
  private Term origin(@Nullable Expr from) {
    if (from == null
        || (BareSources.spellOut(binder, from) instanceof Expr.Call call
            && call.name().equalsIgnoreCase("roots")
            && call.arguments().isEmpty())) {
      return Term.NULL;
    }
    Relation rows = coercions.objects(binder.bind(from), from.span());
    RootRows roots = RootRows.of(rows.rowType());
    if (roots != null) {
      return rows.stream(rows.row(), from.span())
          .map(Type.LIST, records -> roots.origin(context.snapshot(), (Iterable<?>) records));
    }
    fromObjects = true;
    return ObjectSets.of(rows, from.span())
        .map(Type.LIST, objects -> new PathQuery.Origin(Set.of(), (NodeSet) objects));
  }

  private boolean skipsStatics(@Nullable Expr from, PathQuery.@Nullable Origin origin) {
    return !fromObjects
        && from != null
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

  /** What gives the {@link PathQuery.Marks}, or null if there are none. */
  private Term marks(List<Expr> patterns) {
    if (patterns.isEmpty()) {
      return Term.NULL;
    }
    List<Term> objectSets = new ArrayList<>();
    List<Term> edgeSets = new ArrayList<>();
    for (Expr pattern : patterns) {
      Lazy<Bound> bound = new Lazy<>(() -> binder.bind(pattern));
      new EdgeSets(binder)
          .find(pattern, bound)
          .ifPresentOrElse(
              edgeSets::add,
              () -> objectSets.add(coercions.objectSet(bound.get(), pattern.span())));
    }
    Snapshot snapshot = context.snapshot();
    List<Term> both =
        List.of(
            union(objectSets, () -> snapshot.objects().count()),
            union(edgeSets, () -> snapshot.graph().edgeCount()));
    return Term.function(
        Type.LIST,
        "marks",
        both,
        sets ->
            new PathQuery.Marks(
                (NodeSet) requireNonNull(sets[0]), (NodeSet) requireNonNull(sets[1])));
  }

  private static Term union(List<Term> sets, IntSupplier bound) {
    if (sets.size() == 1) {
      return sets.get(0);
    }
    return Term.function(
        Type.LIST,
        "union",
        sets,
        given -> {
          NodeSet union = new NodeSet(bound.getAsInt());
          for (Object set : given) {
            union.addAll((NodeSet) requireNonNull(set));
          }
          return union;
        });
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
}
