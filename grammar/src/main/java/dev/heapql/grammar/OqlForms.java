package dev.heapql.grammar;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells the queries that MAT could have been given from those that only HeapQL takes. The two
 * languages share their words, and in a few places the same words mean different things.
 */
public final class OqlForms {
  private static final Pattern SELECT = Pattern.compile("(?i)select\\b");

  private OqlForms() {}

  /** Whether a query, in parentheses or not, has only the clauses and the sources of OQL. */
  public static boolean isQuery(Expr query) {
    if (query instanceof Expr.Parenthesized parenthesized) {
      return isQuery(parenthesized.query());
    }
    if (query instanceof Expr.Flatten flatten) {
      return isQuery(flatten.query());
    }
    if (query instanceof Expr.SetOperation union) {
      return union.operator() == Expr.SetOperator.OQL_UNION;
    }
    if (query instanceof Expr.Call call) {
      // What 'select as retained set' is spelt out as.
      return SELECT.matcher(call.span().text()).lookingAt() && isQuery(call.arguments().get(0));
    }
    return query instanceof Expr.Select select
        && !select.items().isEmpty()
        && select.sources().size() == 1
        && isSource(select.sources().get(0).rows())
        && select.groupBy().isEmpty()
        && select.having() == null
        && select.qualify() == null
        && select.orderBy().isEmpty()
        && select.limit() == null
        && select.offset() == null;
  }

  /**
   * Whether an expression is an OQL query that gives whole rows, and not one value as in SQL. MAT
   * makes such a query null exactly when it has no rows.
   */
  static boolean givesWholeRows(Expr query) {
    if (query instanceof Expr.Parenthesized parenthesized) {
      return givesWholeRows(parenthesized.query());
    }
    if (!(query instanceof Expr.Select select) || !isQuery(query)) {
      return isQuery(query);
    }
    List<Expr.Item> items = select.items();
    String alias = select.sources().get(0).alias();
    return items.size() > 1
        || items.get(0).value() instanceof Expr.Star
        || (alias != null && alias.equals(items.get(0).value().dottedName()));
  }

  private static boolean isSource(Expr rows) {
    if (rows instanceof Expr.Word word) {
      // Any other word is a variable.
      return Character.isUpperCase(word.name().charAt(0)) || word.name().endsWith("[]");
    }
    return rows instanceof Expr.OqlSource
        || rows instanceof Expr.Literal
        || rows.dottedName() != null;
  }
}
