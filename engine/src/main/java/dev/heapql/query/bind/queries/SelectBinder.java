package dev.heapql.query.bind.queries;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.Output;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.calls.CallBinder;
import dev.heapql.query.bind.members.FieldStars;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.bind.operators.ComparisonBinder;
import dev.heapql.query.catalog.Ordered;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a query's clauses, and puts their operators together. */
public final class SelectBinder {
  private final Binder outer;
  private final Compilation compilation;
  private final Expr.Select select;

  private final SourcesBinder sources;
  private final Scope rowScope;
  private final SelectList list;

  private @Nullable Grouping grouping;

  public SelectBinder(Binder outer, Expr.Select select) {
    this.outer = outer;
    this.compilation = outer.compilation;
    this.select = select;

    this.sources = new SourcesBinder(outer, select.sources(), onlyCounts(select));
    this.rowScope = sources.scope();

    this.list =
        new SelectList(
            select, FieldStars.expand(outer.in(rowScope), select), rowScope.rows(), outer.context);
  }

  public Relation bind() {
    Binder ofRows = outer.in(rowScope.withItems(list.byName(), false));
    Plan plan = sources.plan().where(new ComparisonBinder(ofRows).conjuncts(select.where()));
    if (isGrouped()) {
      grouping = new Grouping(plan);
      select.groupBy().forEach(new QuotedNames(ofRows)::refuseFieldInQuotes);
      for (Expr key : list.keys()) {
        grouping.addKey(key, ofRows);
      }
    }
    Windows windows = new Windows(list.byName());
    Scope resultScope = rowScope.withGrouping(grouping).withWindows(windows);
    List<Output.Column> columns = keepsRows() ? List.of() : columns(outer.in(resultScope));
    Binder ofResults = outer.in(resultScope.withItems(list.byName(), true));
    List<Term> having = conditions(select.having(), outer.in(ofResults.scope.withWindows(null)));
    List<Term> qualify = conditions(select.qualify(), ofResults);
    List<Plan.SortKey> order = order(columns, ofResults);

    // Only now are all the aggregates and windows known.
    plan = grouping == null ? plan : grouping.plan().where(having);
    plan = windows.over(plan).where(qualify);
    plan = select.distinct() ? new Plan.Distinct(plan, distinctBy(columns), null) : plan;
    plan = order.isEmpty() ? plan : Plan.Sort.of(plan, order);
    return project(limited(plan), columns);
  }

  private List<Term> conditions(@Nullable Expr clause, Binder ofResults) {
    return new ComparisonBinder(ofResults)
        .conjuncts(clause).stream()
            .map(condition -> grouped(condition, requireNonNull(clause).span()))
            .toList();
  }

  private List<Plan.SortKey> order(List<Output.Column> columns, Binder ofResults) {
    List<Plan.SortKey> keys = new ArrayList<>();
    for (Expr.SortKey key : list.order()) {
      Term value = sortValue(key.value(), columns, ofResults);
      keys.add(Ordered.sortKey(value, key, keys.isEmpty(), outer.context));
    }
    return keys;
  }

  private Plan limited(Plan plan) {
    long offset = count(select.offset(), 0);
    long limit = count(select.limit(), Plan.ALL_ROWS);
    return offset == 0 && limit == Plan.ALL_ROWS ? plan : new Plan.Limit(plan, offset, limit);
  }

  private Relation project(Plan plan, List<Output.Column> columns) {
    return keepsRows()
        ? rowScope.rows().get(0).relation().withPlan(plan)
        : Relation.select(
            plan,
            columns.stream().map(Output.Column::name).toList(),
            columns.stream().map(Output.Column::value).toList());
  }

  /** Whether a query asks nothing of its sources but how many rows they have. */
  private static boolean onlyCounts(Expr.Select select) {
    return select.where() == null
        && select.groupBy().isEmpty()
        && select.items().size() == 1
        && select.items().get(0).value() instanceof Expr.Call call
        && call.name().equalsIgnoreCase("count")
        && call.arguments().stream().allMatch(argument -> argument.operands().isEmpty());
  }

  private boolean keepsRows() {
    return list.keepsRows() && rowScope.rows().size() == 1 && grouping == null;
  }

  private boolean isGrouped() {
    CallBinder calls = new CallBinder(outer.in(rowScope));
    Stream<Expr> results =
        Stream.of(
                list.items().stream().map(Expr.Item::value),
                Stream.ofNullable(select.qualify()),
                list.order().stream().map(Expr.SortKey::value))
            .flatMap(part -> part);
    return !list.keys().isEmpty()
        || select.having() != null
        || (!select.sources().isEmpty() && results.anyMatch(calls::hasAggregate));
  }

  private List<Output.Column> columns(Binder binder) {
    List<Output.Column> columns = new ArrayList<>();
    for (Expr.Item item :
        list.items().isEmpty()
            ? List.of(new Expr.Item(new Expr.Star(select.span()), null))
            : list.items()) {
      Span span = item.value().span();
      List<Scope.Row> expanded = rowsOfStar(item.value());
      for (Scope.Row row : expanded) {
        String prefix = expanded.size() > 1 && row.alias() != null ? row.alias() + "." : "";
        Output.defaultColumns(binder, row)
            .forEach(
                column ->
                    columns.add(
                        new Output.Column(prefix + column.name(), grouped(column.value(), span))));
      }
      if (expanded.isEmpty()) {
        String name = SelectList.nameOf(item);
        boolean clashes =
            item.alias() == null
                && list.items().stream().map(SelectList::nameOf).filter(name::equals).count() > 1;
        columns.add(
            new Output.Column(
                clashes ? span.text() : name, grouped(cell(binder, item.value()), span)));
      }
    }
    return columns;
  }

  /** As in MAT, {@code (select objects …)} makes a cell of all its objects, or null if none. */
  private static Term cell(Binder binder, Expr item) {
    if (!(item instanceof Expr.Flatten)) {
      return binder.value(item);
    }
    Term objects = new Coercions(binder).value(binder.relation(item).asList(), item.span());
    return objects.map(objects.type(), list -> ((List<?>) list).isEmpty() ? null : list);
  }

  /** The sources whose columns {@code *} or {@code alias.*} means. */
  private List<Scope.Row> rowsOfStar(Expr item) {
    if (item instanceof Expr.Member member && member.name().equals("*")) {
      return rowScope.rows().stream()
          .filter(row -> row.alias() != null && row.alias().equals(member.owner().dottedName()))
          .toList();
    }
    return item instanceof Expr.Star ? rowScope.rows() : List.of();
  }

  private Term sortValue(Expr key, List<Output.Column> columns, Binder binder) {
    if (key instanceof Expr.Literal literal && literal.value() instanceof Long) {
      return keepsRows()
          ? Output.defaultColumnAt(binder, rowScope.rows().get(0), key).value()
          : columns.get(SelectList.position(key, columns.size())).value();
    }
    new QuotedNames(binder).refuseFieldInQuotes(key);
    // As in SQL, the name of an output column comes before any other meaning.
    for (Output.Column column : columns) {
      if (key instanceof Expr.Word word && word.name().equals(column.name())) {
        return column.value();
      }
    }
    return grouped(binder.value(key), key.span());
  }

  private List<Term> distinctBy(List<Output.Column> columns) {
    if (keepsRows() && rowScope.rows().get(0).type().isObjects()) {
      return List.of(rowScope.rows().get(0).whole());
    }
    return (keepsRows() ? Output.defaultColumns(outer, rowScope.rows().get(0)) : columns)
        .stream().map(Output.Column::value).toList();
  }

  private long count(@Nullable Expr expr, long ifAbsent) {
    if (expr == null) {
      return ifAbsent;
    }
    Term count = outer.value(expr);
    if (count.isClosed()
        && outer.context.values().plain(compilation.runner.evaluate(count)) instanceof Long rows
        && rows >= 0) {
      return Math.min(rows, Long.MAX_VALUE / 4);
    }
    throw new QueryError(
        ErrorCode.INVALID_ARGUMENT,
        expr.span(),
        "a number of rows is a whole number from 0 up, and the same for every row");
  }

  private Term grouped(Term term, Span span) {
    return grouping == null ? term : grouping.requireGrouped(term, span);
  }
}
