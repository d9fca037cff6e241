package dev.heapql.query.bind.definitions;

import dev.heapql.grammar.Expr;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names that a rule spells, with those of the functions that it calls. Nothing is bound. */
final class NamesInRule {
  /** The full names of the classes that it names. */
  final Set<String> classes = new HashSet<>();

  /** What it may read from those classes: bare words, and what follows {@code this} or a class. */
  final Set<String> direct = new HashSet<>();

  /** What it reads from other objects, as {@code b} and {@code c} in {@code a.b.c}. */
  final Set<String> indirect = new HashSet<>();

  /** What it calls. A property may be called too. */
  final Set<String> called = new HashSet<>();

  private final Definitions definitions;
  private final Function<String, List<String>> classesCalled;

  /**
   * @param classesCalled gives the full names of the classes that some dotted words may mean
   */
  NamesInRule(Expr body, Definitions definitions, Function<String, List<String>> classesCalled) {
    this.definitions = definitions;
    this.classesCalled = classesCalled;
    visit(body);
  }

  private void visit(Expr expr) {
    List<String> named = classesNamedBy(expr);
    if (!named.isEmpty()) {
      classes.addAll(named);
      return;
    }
    if (expr instanceof Expr.Word word) {
      direct.add(word.name());
    } else if (expr instanceof Expr.Member member) {
      boolean isDirect =
          "this".equals(member.owner().dottedName()) || !classesNamedBy(member.owner()).isEmpty();
      (isDirect ? direct : indirect).add(member.name());
    } else if (expr instanceof Expr.Call call && called.add(call.name())) {
      Definitions.QueryFunction function = definitions.function(call.name());
      if (function != null) {
        visit(function.definition().body());
      }
    }
    partsOf(expr).forEach(this::visit);
  }

  private List<String> classesNamedBy(Expr expr) {
    String words = expr.dottedName();
    return words == null ? List.of() : classesCalled.apply(words);
  }

  /** The operands, or the clauses of a query. */
  private static Stream<Expr> partsOf(Expr expr) {
    if (expr instanceof Expr.Select select) {
      return clausesOf(select);
    } else if (expr instanceof Expr.Parenthesized inner) {
      return Stream.of(inner.query());
    } else if (expr instanceof Expr.SetOperation operation) {
      return Stream.of(operation.left(), operation.right());
    } else if (expr instanceof Expr.With with) {
      return Stream.concat(with.names().stream().map(Expr.Named::query), Stream.of(with.body()));
    } else if (expr instanceof Expr.Flatten flatten) {
      return Stream.of(flatten.query());
    } else if (expr instanceof Expr.OqlSource source) {
      return source.terms().stream();
    } else if (expr instanceof Expr.Paths paths) {
      return joined(
          Stream.of(paths.from(), paths.to()), paths.via().stream(), paths.avoiding().stream());
    }
    return expr.operands().stream();
  }

  private static Stream<Expr> clausesOf(Expr.Select select) {
    return joined(
        select.items().stream().map(Expr.Item::value),
        select.sources().stream().flatMap(source -> Stream.of(source.rows(), source.on())),
        Stream.of(select.where(), select.having(), select.qualify()),
        select.groupBy().stream(),
        select.orderBy().stream().map(Expr.SortKey::value));
  }

  /** Without the clauses that are absent. */
  @SafeVarargs
  private static Stream<Expr> joined(Stream<Expr>... clauses) {
    Stream<Expr> all = Stream.empty();
    for (Stream<Expr> clause : clauses) {
      all = Stream.concat(all, clause);
    }
    return all.filter(Objects::nonNull);
  }
}
