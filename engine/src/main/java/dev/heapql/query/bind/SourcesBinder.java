package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.builtin.Contents;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.JoinPlanner;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the sources of a query, each in sight of those before it. */
final class SourcesBinder {
  private final Binder outer;
  private final @Nullable Expr countedSource;
  private final List<Scope.Row> rows = new ArrayList<>();
  private final List<JoinPlanner.Source> sources = new ArrayList<>();

  /**
   * Binds the sources.
   *
   * @param exactClasses whether a class means that class alone, as after OQL's {@code from}
   * @param counted whether the query only counts the rows
   */
  SourcesBinder(Binder outer, List<Expr.Source> written, boolean exactClasses, boolean counted) {
    this.outer = outer;
    this.countedSource =
        counted && !written.isEmpty() ? written.get(written.size() - 1).rows() : null;
    for (Expr.Source source : written) {
      add(source, exactClasses);
    }
    if (written.isEmpty()) {
      Relation one =
          Relation.of(
              RowType.tuples(List.of(), List.of()),
              Slots.NONE,
              new PlanNode("one row"),
              frame -> List.of(true));
      sources.add(new JoinPlanner.Source(outer.compilation.newSlot(), one, false, List.of()));
    }
  }

  Scope scope() {
    return outer.scope.inner(rows);
  }

  /** The sources, each fetching the fields that have been bound so far ahead of their use. */
  List<JoinPlanner.Source> lookingAhead() {
    return sources.stream()
        .map(source -> source.with(outer.compilation.routes.lookahead(source.slot())))
        .toList();
  }

  /** What the sources and their {@code on} conditions take from the queries around theirs. */
  Inputs inputs() {
    Slots own = own();
    Inputs inputs = Inputs.NONE;
    for (JoinPlanner.Source source : sources) {
      Relation relation = source.relation();
      inputs =
          inputs.plus(
              relation.uses().overlaps(own)
                  ? Inputs.rows(relation.uses().minus(own))
                  : relation.inputs());
      for (Condition condition : source.on()) {
        inputs = inputs.plus(condition.inputsBeyond(own));
      }
    }
    return inputs;
  }

  Slots own() {
    return sources.stream().map(source -> Slots.of(source.slot())).reduce(Slots.NONE, Slots::plus);
  }

  private void add(Expr.Source source, boolean exactClasses) {
    String alias = NamedQuery.aliasOf(outer.scope, source);
    if (alias != null && rows.stream().anyMatch(row -> alias.equals(row.alias()))) {
      throw new QueryError(
          ErrorCode.DUPLICATE_NAME,
          source.rows().span(),
          "two sources have the alias '" + alias + "'");
    }
    Relation relation = relation(outer.in(scope()), source.rows(), exactClasses);
    int slot = outer.compilation.newSlot();
    rows.add(new Scope.Row(alias, slot, relation.rowType()));
    List<Condition> on = new ComparisonBinder(outer.in(scope())).conjuncts(source.on());
    sources.add(new JoinPlanner.Source(slot, relation, source.optional(), on));
  }

  private Relation relation(Binder binder, Expr expr, boolean exactClasses) {
    Bound bound = classAtAddress(expr).orElseGet(() -> bindRows(binder, expr));
    if (expr.equals(countedSource)
        && bound instanceof Scalar value
        && value.type().kind() == Type.Kind.ANY) {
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
  private Scalar doubtingCollections(Scalar source, Span span) {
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
    return bound instanceof Scalar scalar && scalar.constantValue() instanceof String text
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
