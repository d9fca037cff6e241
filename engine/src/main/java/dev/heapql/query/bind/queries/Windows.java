package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.calls.WindowCallBinder;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.catalog.Ordered;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.WindowFunction;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The window functions of one query. Those with the same window share one sort. */
public final class Windows {
  private final Map<String, Expr.Item> items;
  private final Map<Spelling, Window> windows = new LinkedHashMap<>();

  /** Within one query, the same text means the same, unless a {@code with} stands between. */
  private record Spelling(
      List<String> partitionBy, List<String> orderBy, Map<String, NamedQuery> namedQueries) {}

  /** A window, and its calls by their text. */
  private record Window(
      List<Term> partitionBy, List<Plan.SortKey> orderBy, Map<String, Plan.WindowCall> calls) {}

  /** Makes one whose windows may use the names of these items, where no column has them. */
  Windows(Map<String, Expr.Item> items) {
    this.items = items;
  }

  /** The column that will have the function's results. */
  public static Term bind(Binder binder, Expr.Window node) {
    Windows windows = binder.scope.windows();
    if (windows == null) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          node.span(),
          "a window function cannot stand here",
          "It goes in select, qualify or order by, outside any aggregate or window. To filter by it, write 'qualify' in place of 'where', or use a subquery: select * from (select …, "
              + node.function().span().text()
              + " over (…) n from …) where n = 1.");
    }
    return windows.add(
        binder.in(binder.scope.withWindows(null).withItems(windows.items, false)), node);
  }

  /** The rows with all results. The first window is computed last, and so gives them its order. */
  Plan over(Plan input) {
    List<Window> lastFirst = new ArrayList<>(windows.values());
    Collections.reverse(lastFirst);
    Plan plan = input;
    for (Window window : lastFirst) {
      List<Plan.WindowCall> calls = List.copyOf(window.calls().values());
      plan = new Plan.Window(plan, window.partitionBy(), window.orderBy(), plan.outputs(), calls);
    }
    return plan;
  }

  private Term add(Binder binder, Expr.Window node) {
    Window window =
        windows.computeIfAbsent(spellingOf(node, binder), absent -> window(binder, node));
    Plan.WindowCall call =
        window.calls().computeIfAbsent(node.span().text(), absent -> call(binder, node));
    return new Term.Column(call.function().result(), call.symbol());
  }

  private static Window window(Binder binder, Expr.Window node) {
    return new Window(
        node.partitionBy().stream().map(key -> key(binder, key)).toList(),
        order(binder, node),
        new LinkedHashMap<>());
  }

  private static Plan.WindowCall call(Binder binder, Expr.Window node) {
    // Without an order, all the rows of a partition are peers.
    Expr.WindowFrame frame =
        node.orderBy().isEmpty() && node.frame() == Expr.WindowFrame.THROUGH_PEERS
            ? Expr.WindowFrame.WHOLE_PARTITION
            : node.frame();
    WindowFunction function = new WindowCallBinder(binder, node.function()).bind(frame);
    function.arguments().forEach(argument -> grouped(binder, argument, node.function()));
    return new Plan.WindowCall(new Symbol(node.function().span().text()), function, frame);
  }

  private static List<Plan.SortKey> order(Binder binder, Expr.Window node) {
    List<Plan.SortKey> keys = new ArrayList<>();
    for (Expr.SortKey key : node.orderBy()) {
      keys.add(Ordered.sortKey(key(binder, key.value()), key, keys.isEmpty(), binder.context));
    }
    return keys;
  }

  private static Term key(Binder binder, Expr key) {
    if (key instanceof Expr.Literal literal && literal.value() instanceof Long) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          key.span(),
          "in a window, a number means no column",
          "Write the column's name or its expression.");
    }
    new QuotedNames(binder).refuseFieldInQuotes(key);
    return grouped(binder, binder.value(key), key);
  }

  private static Term grouped(Binder binder, Term term, Expr written) {
    Grouping grouping = binder.scope.grouping();
    return grouping == null ? term : grouping.requireGrouped(term, written.span());
  }

  private static Spelling spellingOf(Expr.Window node, Binder binder) {
    return new Spelling(
        node.partitionBy().stream().map(key -> key.span().text()).toList(),
        node.orderBy().stream()
            .map(key -> key.value().span().text() + (key.descending() ? " desc" : " asc"))
            .toList(),
        binder.scope.namedQueries());
  }
}
