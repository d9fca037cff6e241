package dev.heapql.query.ir;

import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that a subquery takes from the rows around it. Two rows with equal values of these terms give
 * it the same result. {@code Order where status = o.status} takes only a status from {@code o}, so
 * it runs once for each status and not for each order.
 */
public final class Correlation {
  private final Set<Symbol> outer;
  private final List<Term> terms = new ArrayList<>();
  private final Set<Symbol> takenWhole = new HashSet<>();

  private Correlation(Set<Symbol> outer) {
    this.outer = outer;
  }

  /** The terms, over the outer row. None if the plan is not correlated. */
  public static List<Term> of(Plan plan) {
    return of(plan, List.of());
  }

  /** The same for a plan together with terms over its rows. */
  public static List<Term> of(Plan plan, List<Term> over) {
    Set<Symbol> outer = new HashSet<>(FreeSymbols.of(over));
    plan.outputs().forEach(outer::remove);
    outer.addAll(FreeSymbols.of(plan));
    Correlation correlation = new Correlation(outer);
    if (!outer.isEmpty()) {
      correlation.visit(plan);
      over.forEach(correlation::takeColumns);
    }
    return correlation.terms;
  }

  /**
   * Only what is sure to be evaluated is taken by its value. A part of another condition might fail
   * on a row that the conditions before it rule out.
   */
  private void visit(Plan plan) {
    plan.inputs().forEach(this::visit);
    boolean evaluatesAll = plan.inputs().isEmpty();
    if (plan instanceof Plan.Join join) {
      join.method().terms().forEach(this::takeValue);
      takeFromConditions(join.conditions());
    } else if (plan instanceof Plan.Filter filter) {
      takeFromConditions(filter.conditions());
    } else {
      plan.terms().forEach(evaluatesAll ? this::takeValue : this::takeColumns);
    }
  }

  private void takeFromConditions(List<Term> conditions) {
    for (int i = 0; i < conditions.size(); i++) {
      if (conditions.get(i) instanceof Term.Equal equal && (i == 0 || needsNoGuard(equal))) {
        takeValue(equal.leftKey());
        takeValue(equal.rightKey());
      } else {
        takeColumns(conditions.get(i));
      }
    }
  }

  /** A key that is compared with the plan's own rows has been given its guards by a rule. */
  private boolean needsNoGuard(Term.Equal equal) {
    return !Terms.mayFail(equal) || !outer.containsAll(FreeSymbols.of(equal));
  }

  private void takeValue(Term term) {
    Set<Symbol> read = FreeSymbols.of(term);
    if (term instanceof Term.Subquery subquery) {
      visit(subquery.plan());
    } else if (term instanceof Term.Call call && (!isComparable(call) || Terms.hasSubquery(call))) {
      call.operands().forEach(this::takeValue);
    } else if (!read.isEmpty()
        && outer.containsAll(read)
        && isComparable(term)
        && Terms.isCheapToRepeat(term)) {
      terms.add(term);
    } else {
      takeColumns(term);
    }
  }

  /** A set or a list is made anew for each row, and so would never be found again. */
  private static boolean isComparable(Term term) {
    return term.type().kind() != Type.Kind.LIST;
  }

  private void takeColumns(Term term) {
    for (Term.Column column : FreeSymbols.columnsOf(term)) {
      if (outer.contains(column.symbol()) && takenWhole.add(column.symbol())) {
        terms.add(column);
      }
    }
  }
}
