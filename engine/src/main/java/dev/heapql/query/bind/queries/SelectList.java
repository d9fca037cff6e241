package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.android.NativeSizes;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.RowType;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The items of a query, with those spelt out that it only implies. */
public final class SelectList {
  private final List<Expr.Item> items;
  private final List<Expr> keys = new ArrayList<>();
  private final List<Expr.SortKey> order = new ArrayList<>();

  SelectList(Expr.Select select, List<Expr.Item> written, List<Scope.Row> rows, Context context) {
    boolean implied = select.items().isEmpty() && !select.groupBy().isEmpty();
    this.items = implied ? summary(select, rows, context) : written;
    select.groupBy().forEach(key -> keys.add(implied ? key : resolve(key)));
    order.addAll(select.orderBy());
    if (implied && order.isEmpty()) {
      order.add(new Expr.SortKey(items.get(items.size() - 1).value(), true));
      order.add(new Expr.SortKey(items.get(keys.size()).value(), true));
    }
  }

  List<Expr.Item> items() {
    return items;
  }

  List<Expr> keys() {
    return keys;
  }

  List<Expr.SortKey> order() {
    return order;
  }

  /** Whether the rows of the only source go through as they are. */
  boolean keepsRows() {
    return items.isEmpty() || (items.size() == 1 && items.get(0).value() instanceof Expr.Star);
  }

  /** The items by the names that other clauses may call them. */
  Map<String, Expr.Item> byName() {
    Map<String, Expr.Item> named = new HashMap<>();
    for (Expr.Item item : items) {
      if (item.value() instanceof Expr.Call call) {
        named.putIfAbsent(call.name(), item);
      }
      if (item.alias() != null || item.value() instanceof Expr.Member) {
        named.merge(nameOf(item), item, (first, second) -> first.alias() != null ? first : second);
      }
    }
    return named;
  }

  public static String nameOf(Expr.Item item) {
    if (item.alias() != null) {
      return item.alias();
    }
    if (item.value() instanceof Expr.Word word) {
      return Members.withoutMark(word.name());
    }
    if (item.value() instanceof Expr.Member member) {
      return Members.withoutMark(member.name());
    }
    return item.value().span().text().replaceAll("\\s+", " ");
  }

  /** The column that a number in a clause means, from 0; or -1 if it is no number. */
  public static int position(Expr expr, int columns) {
    if (!(expr instanceof Expr.Literal literal && literal.value() instanceof Long position)) {
      return -1;
    }
    if (position < 1 || position > columns) {
      throw new QueryError(
          ErrorCode.UNKNOWN_COLUMN,
          expr.span(),
          "there is no column " + position + ": the query has " + columns);
    }
    return position.intValue() - 1;
  }

  private Expr resolve(Expr key) {
    int position = position(key, items.size());
    if (position >= 0) {
      return items.get(position).value();
    }
    return items.stream()
        .filter(item -> key instanceof Expr.Word word && word.name().equals(item.alias()))
        .map(Expr.Item::value)
        .findFirst()
        .orElse(key);
  }

  /** The keys, the count and, where rows stand for objects, their sizes. */
  private static List<Expr.Item> summary(
      Expr.Select select, List<Scope.Row> rows, Context context) {
    Span span = select.span();
    List<Expr.Item> items = new ArrayList<>();
    for (Expr key : select.groupBy()) {
      if (position(key, Integer.MAX_VALUE) >= 0) {
        throw new QueryError(
            ErrorCode.UNKNOWN_COLUMN,
            key.span(),
            "a number here means an item of the select list, and there is none");
      }
      items.add(new Expr.Item(key, null));
    }
    items.add(new Expr.Item(call("count", new Expr.Star(span)), "count"));
    RowType.Column subject = rows.size() == 1 ? rows.get(0).type().subject() : null;
    boolean ofObjects =
        subject != null
            && subject.type().mayBeObject()
            && (rows.get(0).type().isObjects() || rows.get(0).type().column("steps") != null);
    if (ofObjects) {
      Expr self = new Expr.Word("this", span);
      items.add(
          new Expr.Item(call("sum", new Expr.Member(self, "@shallow", span, span)), "shallow"));
      items.add(new Expr.Item(call("retained_sum", self), "retained"));
      if (NativeSizes.areAnyIn(context.snapshot())) {
        items.add(new Expr.Item(call("retained_native_sum", self), RowType.RETAINED_NATIVE));
      }
    }
    return items;
  }

  private static Expr call(String name, Expr argument) {
    return new Expr.Call(name, List.of(argument), false, argument.span(), argument.span());
  }
}
