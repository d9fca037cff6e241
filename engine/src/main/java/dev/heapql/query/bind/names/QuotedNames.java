package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a name in quotes, where SQL or a shell would read the name and HeapQL reads text. */
public final class QuotedNames {
  private static final Pattern PARAMETER = Pattern.compile("\\$\\{?(\\w+)");

  private final Binder binder;

  public QuotedNames(Binder binder) {
    this.binder = binder;
  }

  /**
   * In SQL {@code "status" = 'closed'} reads a column. Here it is false for every row.
   *
   * @param expr what is of no use unless it reads the row: a condition, a key or what is aggregated
   */
  public void refuseFieldInQuotes(Expr expr) {
    List<Expr> leaves = leavesOf(expr).toList();
    if (!leaves.stream().allMatch(Expr.Literal.class::isInstance)) {
      return;
    }
    for (Expr leaf : leaves) {
      if (leaf instanceof Expr.Literal literal
          && literal.value() instanceof String name
          && literal.span().text().startsWith("\"")
          && new NameBinder(binder).visibleNames().contains(name)) {
        throw new QueryError(
            ErrorCode.INVALID_QUERY,
            literal.span(),
            "double quotes make text, so this is the same for every row",
            "Write " + name + " without quotes, or between backticks.");
      }
    }
  }

  /** A shell would put the value into {@code "$name"}. */
  public void refuseParameterInQuotes(Expr.Literal literal) {
    if (!(literal.value() instanceof String text)) {
      return;
    }
    Matcher parameter = PARAMETER.matcher(text);
    if (parameter.lookingAt() && binder.scope.parameters().containsKey(parameter.group(1))) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          literal.span(),
          "a parameter is not filled in between quotes",
          "Write $" + parameter.group(1) + " outside them, and join texts with +.");
    }
  }

  private static Stream<Expr> leavesOf(Expr expr) {
    return expr.operands().isEmpty()
        ? Stream.of(expr)
        : expr.operands().stream().flatMap(QuotedNames::leavesOf);
  }
}
