package dev.heapql.query.ir;

import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks over terms. */
public final class Terms {

  private Terms() {}

  /** Whether the term or any operand below it passes a test. Subqueries are not entered. */
  public static boolean contains(Term term, Predicate<Term> test) {
    return test.test(term) || term.operands().stream().anyMatch(each -> contains(each, test));
  }

  /** The outermost subqueries, from left to right. */
  public static List<Term.Subquery> subqueriesOf(Term term) {
    return term instanceof Term.Subquery subquery
        ? List.of(subquery)
        : term.operands().stream().flatMap(each -> subqueriesOf(each).stream()).toList();
  }

  public static boolean hasSubquery(Term term) {
    return contains(term, Term.Subquery.class::isInstance);
  }

  /** Whether one row may take long, so that it should be evaluated neither twice nor ahead. */
  public static boolean isExpensive(Term term) {
    return contains(
        term,
        each ->
            (each instanceof Term.Subquery && !each.isClosed())
                || each.type().kind() == Type.Kind.PATH
                || mayDifferEachTime(each));
  }

  /** Whether it may stand in a plan twice. A subquery may not: that doubles each nested one. */
  public static boolean isCheapToRepeat(Term term) {
    return !isExpensive(term) && !hasSubquery(term);
  }

  /** Whether it only reads columns and the index, and so can raise neither a doubt nor an error. */
  public static boolean isTotal(Term term) {
    if (term instanceof Term.Member member) {
      return member.reader().isTotal() && isTotal(member.owner());
    }
    return term instanceof Term.Column || term.isConstant();
  }

  /** Whether it may fail on a row that it was not written for. Comparisons of fields cannot. */
  public static boolean mayFail(Term term) {
    return contains(
        term,
        part ->
            part instanceof Term.Subquery
                || part instanceof Term.Field
                || (part instanceof Term.Call call && call.function().mayFail())
                || (part instanceof Term.Member member
                    && !member.reader().isField()
                    && !member.reader().isTotal()));
  }

  /** Whether one evaluation can stand for all. A subquery's can, whatever it calls. */
  public static boolean isInvariant(Term term) {
    return !contains(term, Terms::mayDifferEachTime) && term.isClosed();
  }

  /** Replaces symbols. It does not enter subqueries, so none may read them. */
  public static Term substitute(Term term, Map<Symbol, Term> values) {
    return term instanceof Term.Column column
        ? retyped(values.getOrDefault(column.symbol(), term), column.type())
        : term.mapOperands(operand -> substitute(operand, values));
  }

  /** Rewrites the plans of the outermost subqueries. */
  public static Term mapSubqueries(Term term, UnaryOperator<Term.Subquery> rewrite) {
    return term instanceof Term.Subquery subquery
        ? rewrite.apply(subquery)
        : term.mapOperands(operand -> mapSubqueries(operand, rewrite));
  }

  /** Whether two terms are the same expression, however each was spelt. */
  public static boolean areSame(Term a, Term b) {
    if (a.getClass() != b.getClass() || !Objects.equals(identityOf(a), identityOf(b))) {
      return false;
    }
    List<Term> first = a.operands();
    List<Term> second = b.operands();
    return first.size() == second.size()
        && IntStream.range(0, first.size()).allMatch(i -> areSame(first.get(i), second.get(i)));
  }

  /** The number of terms and operators in a bound expression, counting shared ones each time. */
  public static long sizeOf(Bound bound) {
    if (bound instanceof Relation relation) {
      return sizeOf(relation.plan());
    }
    if (bound instanceof Term.Subquery subquery) {
      return sizeOf(subquery.plan());
    }
    return bound instanceof Term term
        ? 1 + term.operands().stream().mapToLong(Terms::sizeOf).sum()
        : 1;
  }

  private static long sizeOf(Plan plan) {
    return 1
        + plan.inputs().stream().mapToLong(Terms::sizeOf).sum()
        + plan.terms().stream().mapToLong(Terms::sizeOf).sum();
  }

  /** A defined property's value depends on the calls in progress, where they form a cycle. */
  public static boolean mayDifferEachTime(Term term) {
    return (term instanceof Term.Call call && call.function().isVolatile())
        || (term instanceof Term.Member member && member.reader().mayBeDefined());
  }

  /** A column that is only passed on has no type of its own. */
  private static Term retyped(Term value, Type type) {
    return value instanceof Term.Column ? value.withType(type) : value;
  }

  /** What tells a term from others of its class that have the same operands. */
  private static @Nullable Object identityOf(Term term) {
    if (term instanceof Term.Column column) {
      return column.symbol();
    }
    if (term instanceof Term.Field field) {
      return field.column().name();
    }
    if (term instanceof Term.Member member) {
      return member.name();
    }
    if (term instanceof Term.Call call) {
      return call.name();
    }
    if (term instanceof Term.Conditional conditional) {
      return conditional.form();
    }
    if (term instanceof Term.Subquery subquery) {
      String spelling = subquery.span().text().replaceAll("\\s+", "");
      List<Object> literals = new ArrayList<>();
      addLiterals(subquery.plan(), literals);
      return List.of(subquery.use(), spelling, FreeSymbols.of(subquery), literals);
    }
    return term.constantValue();
  }

  /** A spelling shows neither the spaces in quotes nor the arguments of the function it is in. */
  private static void addLiterals(Plan plan, List<Object> literals) {
    plan.inputs().forEach(input -> addLiterals(input, literals));
    plan.terms().forEach(term -> addLiterals(term, literals));
  }

  private static void addLiterals(Term term, List<Object> literals) {
    if (term instanceof Term.Subquery subquery) {
      addLiterals(subquery.plan(), literals);
    } else if (term instanceof Term.Constant || term instanceof Term.Call) {
      literals.add(Optional.ofNullable(identityOf(term)));
    }
    term.operands().forEach(operand -> addLiterals(operand, literals));
  }
}
