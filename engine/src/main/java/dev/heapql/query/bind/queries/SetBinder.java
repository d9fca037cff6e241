package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.Output;
import dev.heapql.query.bind.operators.Operators;
import dev.heapql.query.builtin.sources.ObjectSources;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.KeySet;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Amounts;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds {@code union}, {@code intersect}, {@code except} and OQL's {@code select objects}. */
public final class SetBinder {
  private final Binder binder;
  private final Values values;

  /** Both sides of an operation, as rows of one type in the same columns. */
  private record Aligned(RowType type, Plan left, Plan right, List<Term> columns) {
    Relation rows(Plan plan) {
      List<Symbol> symbols = left.outputs();
      return type.isObjects()
          ? Relation.of(type, plan, symbols.get(0))
          : Relation.ofColumns(type, plan, symbols);
    }

    Relation distinct(Plan plan) {
      return rows(new Plan.Distinct(plan, columns, null));
    }
  }

  public SetBinder(Binder binder) {
    this.binder = binder;
    this.values = binder.context.values();
  }

  public Relation combine(Expr.SetOperation node) {
    Relation left = binder.relation(node.left());
    Relation right = binder.relation(node.right());
    Aligned sides = align(left, right, node);
    Plan both = new Plan.Concat(List.of(sides.left(), sides.right()));
    return switch (node.operator()) {
      case UNION -> sides.distinct(both);
      case UNION_ALL -> sides.rows(both);
      case OQL_UNION -> requiringDistinct(sides.rows(both), sides, node.span());
      case INTERSECT -> sides.distinct(sides.left().where(List.of(isOnRight(sides, node.span()))));
      case EXCEPT ->
          sides.distinct(
              sides.left().where(List.of(Operators.not(isOnRight(sides, node.span()), values))));
    };
  }

  public Relation flatten(Expr.Flatten node) {
    Relation query = binder.relation(node.query());
    Relation table = query.rowType().isObjects() ? query : binder.output(query).table();
    List<Term> cells =
        table.row() instanceof Term.Tuple tuple ? tuple.fields() : List.of(table.row());
    Candidates classes =
        cells.stream().map(cell -> classesIn(cell.type())).reduce(Candidates::or).orElseThrow();
    Term row = Term.function(Type.LIST, "list", cells, given -> Arrays.asList(given.clone()));
    Relation objects =
        table.transformed(
            RowType.objects(classes),
            "objects in cells",
            row,
            node.span(),
            rows -> Rows.<Object, Object>flatMap(rows, cell -> objectsIn(cell, node.span())));
    return node.distinct()
        ? objects.withPlan(new Plan.Distinct(objects.plan(), List.of(objects.row()), null))
        : objects;
  }

  private Candidates classesIn(Type cell) {
    if (cell.kind() == Type.Kind.CLASS) {
      return Candidates.of(List.of(binder.context.snapshot().classes().classClass()));
    }
    return cell.candidates().isUnlimited() ? Candidates.ANY : cell.candidates();
  }

  /** A whole number is an address, and 0 that of null. */
  private List<?> objectsIn(@Nullable Object cell, Span span) {
    if (cell instanceof List<?> list) {
      return list.stream().flatMap(item -> objectsIn(item, span).stream()).toList();
    }
    if (cell instanceof Long address) {
      return address == 0
          ? List.of()
          : List.of(ObjectSources.objectAt(address, binder.context.objects(), span));
    }
    if (cell != null && !(cell instanceof Ref || cell instanceof HeapClass)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "objects are needed here, and this gives " + values.describeType(cell));
    }
    return Values.id(cell) == HeapObjects.NONE ? List.of() : List.of(new Ref(Values.id(cell)));
  }

  private Term isOnRight(Aligned sides, Span span) {
    Term key = Term.function(Type.ANY, "key", sides.columns(), new RowKey(sides.columns(), values));
    return new Term.In(
        key,
        sides.rows(sides.right()).subquery(Term.Subquery.Use.LIST, Type.LIST, key, span),
        true);
  }

  /** All are read first, so that a refusal does not come after some of the rows. */
  private Relation requiringDistinct(Relation both, Aligned sides, Span span) {
    RowKey key = new RowKey(sides.columns(), values);
    return both.transformed(
        both.rowType(),
        "rows without duplicates",
        both.row(),
        span,
        rows -> requireDistinct(Rows.keep(rows), key, span));
  }

  private static List<?> requireDistinct(List<?> all, RowKey key, Span span) {
    Iterable<?> keys =
        Rows.<Object, Object>map(
            all, row -> key.apply(row instanceof Object[] tuple ? tuple : new Object[] {row}));
    if (KeySet.of(keys).size() < all.size()) {
      throw new QueryError(
          ErrorCode.UNSUPPORTED_OQL,
          span,
          "this union has duplicates, which MAT would keep and SQL would drop",
          "Write 'union all' to keep them, or take the parentheses from the queries to drop them.");
    }
    return all;
  }

  private Aligned align(Relation left, Relation right, Expr.SetOperation node) {
    RowType leftType = left.rowType();
    RowType rightType = right.rowType();
    if (leftType.isObjects() || rightType.isObjects()) {
      Type type =
          Coercions.subject(leftType, node.left().span())
              .type()
              .inSetWith(Coercions.subject(rightType, node.right().span()).type());
      return aligned(
          RowType.objects(type),
          List.of(type),
          Relation.select(left.plan(), List.of(""), List.of(left.subject())),
          Relation.select(right.plan(), List.of(""), List.of(right.subject())));
    }
    Output first = binder.output(left);
    Output second = binder.output(right);
    if (first.names().size() != second.names().size()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          node.right().span(),
          "this has "
              + Amounts.count(second.names().size(), "column", "columns")
              + ", and the query before it has "
              + first.names().size());
    }
    List<Type> types =
        IntStream.range(0, first.types().size())
            .mapToObj(i -> first.types().get(i).inSetWith(second.types().get(i)))
            .toList();
    return aligned(RowType.tuples(first.names(), types), types, first.table(), second.table());
  }

  /** Gives the right select list the symbols of the left one. */
  private static Aligned aligned(RowType type, List<Type> types, Relation left, Relation right) {
    List<Symbol> symbols = left.plan().outputs();
    List<Term> columns = new ArrayList<>();
    List<Plan.Assignment> renames = new ArrayList<>();
    for (int i = 0; i < symbols.size(); i++) {
      columns.add(new Term.Column(types.get(i), symbols.get(i)));
      renames.add(
          new Plan.Assignment(symbols.get(i), right.read(right.rowType().columns().get(i))));
    }
    return new Aligned(type, left.plan(), new Plan.Project(right.plan(), renames), columns);
  }

  /** One key for all the columns of a row. */
  private record RowKey(List<Term> columns, Values values) implements ScalarFunction {
    @Override
    public @Nullable Object apply(@Nullable Object[] row) {
      List<Object> keys =
          IntStream.range(0, row.length)
              .mapToObj(i -> values.key(row[i], isByIdentity(i)))
              .toList();
      return row.length > 1 ? keys : row[0] == null ? null : keys.get(0);
    }

    @Override
    public Vector apply(List<Vector> row, int rows) {
      return row.size() == 1
          ? values.keys(row.get(0), isByIdentity(0))
          : ScalarFunction.super.apply(row, rows);
    }

    private boolean isByIdentity(int column) {
      return columns.get(column).type().byIdentity();
    }
  }
}
