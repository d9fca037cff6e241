package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.names.BareSources;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.operators.ComparisonBinder;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the sources of a query, each in sight of those before it. */
public final class SourcesBinder {
  private final Binder outer;
  private final @Nullable Expr countedSource;
  private final List<Scope.Row> rows = new ArrayList<>();
  private Plan plan = new Plan.OneRow();

  /**
   * Binds the sources.
   *
   * @param counted whether the query only counts the rows
   */
  public SourcesBinder(Binder outer, List<Expr.Source> written, boolean counted) {
    this.outer = outer;
    this.countedSource =
        counted && !written.isEmpty() ? written.get(written.size() - 1).rows() : null;
    for (Expr.Source source : written) {
      add(source);
    }
  }

  public Scope scope() {
    return outer.scope.inner(rows);
  }

  /** The sources, joined in the order in which they are written. */
  Plan plan() {
    return plan;
  }

  private void add(Expr.Source source) {
    String alias = NamedQuery.aliasOf(outer.scope, source);
    if (alias != null && rows.stream().anyMatch(row -> alias.equals(row.alias()))) {
      throw new QueryError(
          ErrorCode.DUPLICATE_NAME,
          source.rows().span(),
          "two sources have the alias '" + alias + "'");
    }
    Relation relation =
        relation(outer.in(scope()), source.rows(), /* exactClasses= */ source.followsFrom());
    if (alias != null && relation.row() instanceof Term.Column row) {
      row.symbol().nameIfUnnamed(alias);
    }
    Relation joined = source.optional() ? relation.nullable() : relation;
    rows.add(new Scope.Row(alias, joined));
    List<Term> on = new ComparisonBinder(outer.in(scope())).conjuncts(source.on());
    plan =
        rows.size() == 1 ? joined.plan() : Plan.Join.of(plan, joined.plan(), source.optional(), on);
  }

  /** With {@code exactClasses}, a class means that class alone, as after OQL's {@code from}. */
  private Relation relation(Binder binder, Expr expr, boolean exactClasses) {
    Bound bound = classAtAddress(expr).orElseGet(() -> bindRows(binder, expr));
    if (bound instanceof Term value
        && value.type().kind() == Type.Kind.ANY
        && expr.equals(countedSource)) {
      return binder.relation(doubtingCollections(value, expr.span()), expr.span());
    }
    if (!(bound instanceof ClassPattern pattern) || !exactClasses) {
      return binder.relation(bound, expr.span());
    }
    outer.compilation.classes.doubtIfOnlySubclassesHaveInstances(
        pattern, "instances(" + expr.span().text() + ") includes them.");
    return new Coercions(binder).instances(pattern, pattern.named(), expr.span());
  }

  /** A collection is one row, but whoever counts it expects a row for each element. */
  private Term doubtingCollections(Term source, Span span) {
    Contents contents = new Contents(outer.context, span);
    Doubt doubt =
        new Doubt(
            "'" + span.text() + "' is a collection, and counts as one row whatever it holds",
            "Write elements(" + span.text() + ").");
    return source.map(
        source.type(),
        value -> {
          if (value instanceof Ref && contents.isCollection(value)) {
            outer.context.doubt(doubt);
          }
          return value;
        });
  }

  /** Binds what stands for a source, where a quoted text means classes. */
  static Bound bindRows(Binder binder, Expr expr) {
    NamedQuery named = NamedQuery.find(binder.scope, expr);
    if (named != null) {
      return named.bind();
    }
    Bound bound =
        namesClass(binder, expr)
            ? binder.classes(expr)
            : binder.bind(BareSources.spellOut(binder, expr));
    return bound instanceof Term term && term.constantValue() instanceof String text
        ? binder.compilation.classes.quoted(text, expr.span())
        : bound;
  }

  /** A capitalized word as a source is a class, whatever field or constant has the same name. */
  private static boolean namesClass(Binder binder, Expr expr) {
    return expr instanceof Expr.Word word
        && Character.isUpperCase(word.name().charAt(0))
        && binder.compilation.definitions.variable(word.name()) == null
        && !binder.scope.arguments().containsKey(word.name())
        && binder.compilation.classes.find(word.name(), word.span()).isPresent();
  }

  /** OQL names a class by its address too. */
  private Optional<Bound> classAtAddress(Expr expr) {
    if (!(expr instanceof Expr.Literal literal && literal.unit() == Expr.Unit.HEX)) {
      return Optional.empty();
    }
    HeapClass type = OqlSourceBinder.classAt(outer.context, literal);
    return Optional.of(
        ClassPattern.of(type.name(), outer.context.snapshot().classes(), type::equals));
  }
}
