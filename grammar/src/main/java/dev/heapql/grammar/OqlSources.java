package dev.heapql.grammar;

import java.util.List;

/** Picks out the {@code from} clauses of OQL that the grammar reads as something else. */
final class OqlSources {
  private OqlSources() {}

  /** The sources after the word {@code from}, with OQL's forms made {@link Expr.OqlSource}s. */
  static List<Expr.Source> afterFrom(List<Expr.Source> sources) {
    Expr.Source last = sources.get(sources.size() - 1);
    boolean listsClasses =
        sources.stream().allMatch(OqlSources::isNumber)
            && sources.stream().limit(sources.size() - 1L).allMatch(one -> one.alias() == null);
    if (listsClasses) {
      List<Expr> numbers = sources.stream().map(Expr.Source::rows).toList();
      Span span = numbers.get(0).span().to(last.rows().span());
      return List.of(last.afterFrom(new Expr.OqlSource(numbers, false, false, span)));
    }
    return sources.stream().map(OqlSources::source).toList();
  }

  /** The grammar takes the class in {@code from objects Main} for an alias. */
  private static Expr.Source source(Expr.Source source) {
    String alias = source.alias();
    Span span = source.rows().span();
    if ("objects".equalsIgnoreCase(source.rows().dottedName())
        && alias != null
        && alias.matches("\\p{Lu}.*")) {
      Expr classes = new Expr.OqlSource(List.of(new Expr.Word(alias, span)), true, false, span);
      return new Expr.Source(classes, null, source.optional(), source.on(), true);
    }
    return source.afterFrom(rows(source.rows()));
  }

  private static Expr rows(Expr rows) {
    if (rows instanceof Expr.Call call
        && call.name().equalsIgnoreCase("objects")
        && call.arguments().size() == 1) {
      Expr term = new Expr.Parenthesized(call.arguments().get(0), call.arguments().get(0).span());
      return new Expr.OqlSource(List.of(term), true, false, call.span());
    }
    boolean mayGiveClasses = OqlForms.isQuery(rows) || rows.span().text().startsWith("${");
    return mayGiveClasses ? new Expr.OqlSource(List.of(rows), false, false, rows.span()) : rows;
  }

  private static boolean isNumber(Expr.Source source) {
    return source.on() == null
        && source.rows() instanceof Expr.Literal literal
        && literal.value() instanceof Long
        && (literal.unit() == Expr.Unit.HEX || literal.unit() == Expr.Unit.NONE);
  }
}
