package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Aggregation;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.Grouper;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The groups of one query: what its clauses may refer to, and the aggregates that they ask for. */
final class Grouping {
  private final int slot;
  private final Slots rowSlots;
  private final Set<String> aliases;

  // A key may be written with its source's alias in one clause, and without it in another.
  private final Set<String> keysAsWritten = new HashSet<>();
  private final Set<String> keysWithoutAliases = new HashSet<>();

  private final Map<String, Scalar> results = new HashMap<>();
  private final List<Aggregation> aggregations = new ArrayList<>();

  /** The sources that are keys as a whole, so that anything about them is the same in a group. */
  private Slots wholeRows = Slots.NONE;

  Grouping(int slot, List<Scope.Row> rows, List<Expr> keys) {
    this.slot = slot;
    this.rowSlots = rows.stream().map(row -> Slots.of(row.slot())).reduce(Slots.NONE, Slots::plus);
    this.aliases =
        rows.stream().map(Scope.Row::alias).filter(Objects::nonNull).collect(Collectors.toSet());
    for (Expr key : keys) {
      keysAsWritten.add(spell(key, Set.of()));
      keysWithoutAliases.add(spell(key, aliases));
      for (Scope.Row row : rows) {
        if (key instanceof Expr.Word word
            && (word.name().equals(row.alias()) || word.name().equals("this"))) {
          wholeRows = wholeRows.plus(Slots.of(row.slot()));
        }
      }
    }
  }

  /** If the expression is a key of a query around it, binds it as a fact about the group. */
  @SuppressWarnings("ReferenceEquality") // Equal scopes of different queries are not the same.
  static @Nullable Bound bindIfKey(Binder binder, Expr expr) {
    for (Scope scope = binder.scope; scope != null; scope = scope.outer()) {
      Grouping grouping = scope.grouping();
      boolean sameQuery = scope == binder.scope || binder.scope.rows().isEmpty();
      if (grouping != null && grouping.isKey(expr, sameQuery) && !isItemAlias(scope, expr)) {
        Binder ofRows = binder.in(scope.withGrouping(null).withItems(Map.of(), false));
        Bound key = ofRows.bind(expr);
        Scalar value =
            key instanceof Scalar scalar ? scalar : new Coercions(ofRows).value(key, expr.span());
        return Scalar.of(
            value.type(),
            value.uses().minus(grouping.rowSlots).plus(Slots.of(grouping.slot)),
            value.eval());
      }
    }
    return null;
  }

  private static boolean isItemAlias(Scope scope, Expr expr) {
    Expr.Item item =
        expr instanceof Expr.Word word && scope.itemsFirst()
            ? scope.items().get(word.name())
            : null;
    return item != null && item.alias() != null;
  }

  int slot() {
    return slot;
  }

  List<Aggregation> aggregations() {
    return aggregations;
  }

  /** The result of an aggregate, which is computed once however often it is written. */
  Scalar aggregate(Expr.Call call, Supplier<Aggregation> bind) {
    String spelling = spell(call, Set.of());
    Scalar result = results.get(spelling);
    if (result == null) {
      Aggregation aggregation = bind.get();
      int index = aggregations.size();
      aggregations.add(aggregation);
      result =
          Scalar.of(
              aggregation.result(), Slots.of(slot), frame -> Grouper.result(frame, slot, index));
      results.put(spelling, result);
    }
    return result;
  }

  Scalar requireGrouped(Scalar scalar, Span span) {
    if (scalar.uses().overlaps(rowSlots.minus(wholeRows))) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          span,
          "this differs among the rows of a group",
          "Add it to 'group by', or put it in an aggregate such as max(…).");
    }
    return scalar;
  }

  private boolean isKey(Expr expr, boolean sameQuery) {
    if (keysAsWritten.isEmpty()
        || expr instanceof Expr.Literal
        || (!sameQuery && !(expr instanceof Expr.Member))) {
      return false;
    }
    String written = spell(expr, Set.of());
    if (!sameQuery) {
      return keysAsWritten.contains(written)
          && aliases.stream().anyMatch(alias -> written.startsWith(alias + "."));
    }
    return keysAsWritten.contains(written)
        || keysWithoutAliases.contains(written)
        || keysAsWritten.contains(spell(expr, aliases));
  }

  /** A text that two expressions share if they differ only in spacing, and in these aliases. */
  private static String spell(Expr expr, Set<String> dropped) {
    if (expr instanceof Expr.Word word) {
      return word.name();
    }
    if (expr instanceof Expr.Member member) {
      boolean qualified = member.owner() instanceof Expr.Word word && dropped.contains(word.name());
      return qualified ? member.name() : spell(member.owner(), dropped) + "." + member.name();
    }
    String operands =
        expr.operands().stream()
            .map(operand -> spell(operand, dropped))
            .collect(Collectors.joining(",", "(", ")"));
    if (expr instanceof Expr.Call call) {
      return call.name().toLowerCase(Locale.ROOT) + (call.distinct() ? " distinct" : "") + operands;
    }
    if (expr instanceof Expr.MethodCall call) {
      return "." + call.name() + operands;
    }
    if (expr instanceof Expr.Unary unary) {
      return unary.operator() + operands;
    }
    if (expr instanceof Expr.Binary binary) {
      return binary.operator() + operands;
    }
    if (expr instanceof Expr.Star) {
      return "*";
    }
    return expr.operands().isEmpty()
        ? expr.span().text()
        : expr.getClass().getSimpleName() + operands;
  }
}
