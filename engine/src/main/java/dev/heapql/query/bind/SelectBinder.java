package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.FrameStream;
import dev.heapql.query.plan.Grouper;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.JoinPlanner;
import dev.heapql.query.plan.OpaqueValues;
import dev.heapql.query.plan.Pipeline;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Projection;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Sorter;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a query's clauses, and puts their operators together. */
final class SelectBinder {
  private final Binder outer;
  private final Compilation compilation;
  private final Expr.Select select;
  private final int subqueriesBefore;
  private final SourcesBinder sources;
  private final Scope rowScope;
  private final SelectList list;
  private final OpaqueValues opaqueValues;
  private final @Nullable Grouping grouping;

  /** What the clauses after {@code where} read. */
  private Slots uses = Slots.NONE;

  SelectBinder(Binder outer, Expr.Select select) {
    this.outer = outer;
    this.compilation = outer.compilation;
    this.select = select;
    this.opaqueValues = new OpaqueValues(outer.context);
    this.subqueriesBefore = compilation.subqueryCount();
    this.sources =
        new SourcesBinder(outer, select.sources(), select.saysFrom(), onlyCounts(select));
    this.rowScope = sources.scope();

    this.list =
        new SelectList(select, FieldStars.expand(outer.in(rowScope), select), rowScope.rows());
    this.grouping =
        isGrouped() ? new Grouping(compilation.newSlot(), rowScope.rows(), list.keys()) : null;
  }

  Relation bind() {
    Binder ofRows = outer.in(rowScope.withItems(list.byName(), false));
    List<Condition> where = new ComparisonBinder(ofRows).conjuncts(select.where());

    // What is read after a filter may be read of few rows, and is not worth fetching for all.
    List<JoinPlanner.Source> filtered = sources.lookingAhead();
    List<Scalar> keys =
        list.keys().stream().map(key -> use(opaqueValues.asKey(ofRows.value(key)))).toList();

    Scope resultScope = rowScope.withGrouping(grouping);
    List<Output.Column> columns = keepsRows() ? List.of() : columns(outer.in(resultScope));
    Binder ofResults = outer.in(resultScope.withItems(list.byName(), true));
    Scalar having =
        select.having() == null
            ? null
            : grouped(ofResults.condition(select.having()), select.having().span());
    List<Sorter.Key> order =
        list.order().stream()
            .map(
                key ->
                    new Sorter.Key(
                        opaqueValues.asKey(sortValue(key.value(), columns, ofResults)),
                        key.descending()))
            .toList();
    long offset = count(select.offset(), 0);
    long limit = count(select.limit(), Long.MAX_VALUE);

    Slots own = grouping == null ? sources.own() : sources.own().plus(Slots.of(grouping.slot()));
    if (grouping != null) {
      grouping.aggregations().forEach(aggregation -> use(aggregation.input()));
    }
    Inputs inputs = inputs(where, own);
    boolean repeated = !inputs.uses().isEmpty();
    List<JoinPlanner.Source> planned = where.isEmpty() ? sources.lookingAhead() : filtered;
    Pipeline pipeline = new JoinPlanner(outer.context, planned, where).plan(own.end(), repeated);
    FrameStream frames = FrameStream.of(pipeline, outer.context);
    if (grouping != null) {
      frames =
          frames.group(
              new Grouper(keys, grouping.aggregations(), grouping.slot(), outer.context.values()),
              describe("group by ", list.keys()));
    }
    if (having != null) {
      frames = frames.filter(having, "having " + requireNonNull(select.having()).span().text());
    }
    if (select.distinct()) {
      frames = frames.distinct(distinctBy(columns));
    }
    if (!order.isEmpty()) {
      frames =
          frames.sort(
              order,
              limit == Long.MAX_VALUE ? limit : offset + limit,
              select.orderBy().isEmpty()
                  ? "size"
                  : describe("", select.orderBy().stream().map(Expr.SortKey::value).toList()));
    }
    Relation rows = project(frames.slice(offset, limit), columns, inputs);
    boolean condenses = grouping != null || (!order.isEmpty() && limit != Long.MAX_VALUE);
    return repeated && condenses ? rows.reused() : rows;
  }

  /** What this query takes from those around it. */
  private Inputs inputs(List<Condition> where, Slots own) {
    return where.stream()
        .map(condition -> condition.inputsBeyond(own))
        .reduce(sources.inputs().plus(Inputs.rows(uses.minus(own))), Inputs::plus);
  }

  private Relation project(FrameStream frames, List<Output.Column> columns, Inputs inputs) {
    List<PlanNode> subqueries =
        compilation.takeSubqueries(subqueriesBefore).stream()
            .map(
                subquery ->
                    new PlanNode(
                        subquery.uses().isEmpty() ? "subquery, run once" : "subquery, for each row",
                        subquery.plan()))
            .toList();
    if (keepsRows()) {
      Scope.Row only = rowScope.rows().get(0);
      return frames.project(
          only.type(), frame -> frame.get(only.slot()), "rows", subqueries, inputs);
    }
    List<String> names = columns.stream().map(Output.Column::name).toList();
    List<Scalar> values = columns.stream().map(Output.Column::value).toList();
    RowType type = RowType.tuples(names, values.stream().map(Scalar::type).toList());
    return frames.project(
        type,
        Projection.tuple(values)::apply,
        "select " + String.join(", ", names),
        subqueries,
        inputs);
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
        Stream.concat(
            list.items().stream().map(Expr.Item::value),
            list.order().stream().map(Expr.SortKey::value));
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
  private static Scalar cell(Binder binder, Expr item) {
    if (!(item instanceof Expr.Flatten)) {
      return binder.value(item);
    }
    Scalar objects = new Coercions(binder).value(binder.relation(item).asList(), item.span());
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

  private Scalar sortValue(Expr key, List<Output.Column> columns, Binder binder) {
    if (key instanceof Expr.Literal literal && literal.value() instanceof Long) {
      return keepsRows()
          ? Output.defaultColumnAt(binder, rowScope.rows().get(0), key).value()
          : columns.get(SelectList.position(key, columns.size())).value();
    }
    // As in SQL, the name of an output column comes before any other meaning.
    for (Output.Column column : columns) {
      if (key instanceof Expr.Word word && word.name().equals(column.name())) {
        return column.value();
      }
    }
    return grouped(binder.value(key), key.span());
  }

  private List<Scalar> distinctBy(List<Output.Column> columns) {
    if (keepsRows() && rowScope.rows().get(0).type().isObjects()) {
      return List.of(rowScope.rows().get(0).whole());
    }
    return (keepsRows() ? Output.defaultColumns(outer, rowScope.rows().get(0)) : columns)
        .stream().map(Output.Column::value).map(opaqueValues::asKey).toList();
  }

  private long count(@Nullable Expr expr, long ifAbsent) {
    if (expr == null) {
      return ifAbsent;
    }
    Scalar count = outer.value(expr);
    if (count.uses().isEmpty()
        && outer.context.values().plain(count.in(Frame.EMPTY)) instanceof Long rows
        && rows >= 0) {
      return Math.min(rows, Long.MAX_VALUE / 4);
    }
    throw new QueryError(
        ErrorCode.INVALID_ARGUMENT,
        expr.span(),
        "a number of rows is a whole number from 0 up, and the same for every row");
  }

  private Scalar grouped(Scalar scalar, Span span) {
    return use(grouping == null ? scalar : grouping.requireGrouped(scalar, span));
  }

  private Scalar use(Scalar scalar) {
    uses = uses.plus(scalar.uses());
    return scalar;
  }

  private static String describe(String prefix, List<Expr> keys) {
    return keys.isEmpty()
        ? "aggregate"
        : prefix + keys.stream().map(key -> key.span().text()).collect(Collectors.joining(", "));
  }
}
