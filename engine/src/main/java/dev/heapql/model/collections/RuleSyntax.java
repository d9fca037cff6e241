package dev.heapql.model.collections;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Locale;

/** Checks on the syntax tree of a layout rule. */
final class RuleSyntax {
  private RuleSyntax() {}

  static Expr withoutParentheses(Expr expr) {
    Expr inner = expr;
    while (inner instanceof Expr.Parenthesized parenthesized) {
      inner = parenthesized.query();
    }
    return inner;
  }

  static String nameOf(Expr.Call call) {
    return call.name().toLowerCase(Locale.ROOT);
  }

  /**
   * The arguments of a call, which must be as many as its usage shows.
   *
   * @param parameters as in {@code "array[, size]"}, or {@code "a, …"} for any number
   */
  static List<Expr> arguments(Expr.Call call, String parameters) {
    int most = parameters.isEmpty() ? 0 : parameters.split(",", -1).length;
    int fewest = most - (int) parameters.chars().filter(c -> c == '[').count();
    int given = call.arguments().size();
    if (!parameters.endsWith("…") && (given < fewest || given > most)) {
      throw invalid(
          call,
          "%s() does not take %d argument%s".formatted(call.name(), given, given == 1 ? "" : "s"),
          "Write %s(%s).".formatted(nameOf(call), parameters));
    }
    return call.arguments();
  }

  static QueryError invalid(Expr where, String problem, String hint) {
    return new QueryError(ErrorCode.INVALID_DEFINITION, where.span(), problem, hint);
  }
}
