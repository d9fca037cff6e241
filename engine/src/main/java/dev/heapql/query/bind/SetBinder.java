package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.builtin.ObjectSources;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.KeySet;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Amounts;
import dev.heapql.work.QueryError;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds {@code union}, {@code intersect}, {@code except} and OQL's {@code select objects}. */
final class SetBinder {
  private final Binder binder;
  private final Values values;

  /** Both sides of an operation, as rows of one type. */
  private record Aligned(
      RowType type,
      Function<Frame, Iterable<?>> left,
      Function<Frame, Iterable<?>> right,
      Function<Object, Object> key) {}

  SetBinder(Binder binder) {
    this.binder = binder;
    this.values = binder.context.values();
  }

  Relation combine(Expr.SetOperation node) {
    Relation left = binder.relation(node.left());
    Relation right = binder.relation(node.right());
    Aligned sides = align(left, right, node);
    PlanNode plan =
        new PlanNode(
            node.operator().name().toLowerCase(Locale.ROOT).replace('_', ' '),
            left.plan(),
            right.plan());
    return Relation.of(
        sides.type(), left.inputs().plus(right.inputs()), plan, frame -> rows(node, sides, frame));
  }

  Relation flatten(Expr.Flatten node) {
    Relation query = binder.relation(node.query());
    Function<Frame, Iterable<?>> cells;
    List<Type> types;
    if (query.rowType().isObjects()) {
      types = List.of(query.rowType().wholeType());
      cells = query::rows;
    } else {
      Output output = binder.output(query);
      types = output.types();
      cells = frame -> Rows.<Object[], Object>flatMap(output.rows(frame), Arrays::asList);
    }
    Function<Frame, Iterable<?>> objects =
        frame -> {
          Iterable<Object> found =
              Rows.<Object, Object>flatMap(
                  cells.apply(frame), cell -> objectsIn(cell, node.span()));
          return node.distinct() ? Rows.distinct(found, object -> object) : found;
        };
    return Relation.of(
        RowType.objects(types.stream().map(this::classesIn).reduce(Candidates::or).orElseThrow()),
        query.inputs(),
        new PlanNode("objects in cells", query.plan()),
        objects);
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

  private static Iterable<?> rows(Expr.SetOperation node, Aligned sides, Frame frame) {
    Iterable<Object> both =
        Rows.<Function<Frame, Iterable<?>>, Object>flatMap(
            List.of(sides.left(), sides.right()), side -> side.apply(frame));
    return switch (node.operator()) {
      case UNION -> Rows.distinct(both, sides.key());
      case UNION_ALL -> both;
      case OQL_UNION -> requireDistinct(both, sides, node.span());
      case INTERSECT -> filteredByRight(sides, /* wanted= */ true, frame);
      case EXCEPT -> filteredByRight(sides, /* wanted= */ false, frame);
    };
  }

  /** All are read first, so that a refusal does not come after some of the rows. */
  private static List<?> requireDistinct(Iterable<Object> rows, Aligned sides, Span span) {
    List<?> all = Rows.keep(rows);
    if (KeySet.of(Rows.map(all, sides.key())).size() < all.size()) {
      throw new QueryError(
          ErrorCode.UNSUPPORTED_OQL,
          span,
          "this union has duplicates, which MAT would keep and SQL would drop",
          "Write 'union all' to keep them, or take the parentheses from the queries to drop them.");
    }
    return all;
  }

  private static Iterable<?> filteredByRight(Aligned sides, boolean wanted, Frame frame) {
    KeySet right = KeySet.of(Rows.map(sides.right().apply(frame), sides.key()));
    return Rows.distinct(
        Rows.<Object>filter(
            sides.left().apply(frame), row -> right.contains(sides.key().apply(row)) == wanted),
        sides.key());
  }

  private Aligned align(Relation left, Relation right, Expr.SetOperation node) {
    RowType leftType = left.rowType();
    RowType rightType = right.rowType();
    if (leftType.isObjects() || rightType.isObjects()) {
      Type type =
          Coercions.subject(leftType, node.left().span())
              .type()
              .inSetWith(Coercions.subject(rightType, node.right().span()).type());
      return new Aligned(
          RowType.objects(type),
          left::subjects,
          right::subjects,
          row -> values.key(row, type.byIdentity()));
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
    return new Aligned(
        RowType.tuples(first.names(), types),
        first::rows,
        second::rows,
        row -> values.key((Object[]) row, types));
  }
}
