package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code (select a + 1 n from X) where n > 2} becomes {@code select a + 1 n from X where a + 1 >
 * 2}.
 */
final class PushFilterThroughProject extends Rule<Plan.Filter> {
  /** Nested queries that each use a column twice would otherwise double a condition each time. */
  private static final int LARGEST_CONDITION = 1000;

  PushFilterThroughProject() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Project project)) {
      return Optional.empty();
    }
    Map<Symbol, Term> values = new HashMap<>();
    project.assignments().forEach(each -> values.put(each.symbol(), each.value()));
    return Conditions.takeWhile(
            filter.conditions(),
            condition -> canInline(condition, values) && !mayFailBelow(project, condition, values))
        .pushed(
            conditions -> {
              List<Term> inlined =
                  conditions.stream().map(each -> Terms.substitute(each, values)).toList();
              return new Plan.Project(project.input().where(inlined), project.assignments());
            });
  }

  /** What is inlined is computed again for the rows that pass, so it must be cheap. */
  private static boolean canInline(Term condition, Map<Symbol, Term> values) {
    return Terms.subqueriesOf(condition).stream().allMatch(Term::isClosed)
        && FreeSymbols.of(condition).stream()
            .map(symbol -> values.getOrDefault(symbol, Term.NULL))
            .noneMatch(value -> Terms.isExpensive(value) || Terms.hasSubquery(value))
        && Terms.sizeOf(Terms.substitute(condition, values)) <= LARGEST_CONDITION;
  }

  /** Below a join, a condition meets rows that the subquery never gave it. */
  private static boolean mayFailBelow(
      Plan.Project project, Term condition, Map<Symbol, Term> values) {
    return hasJoin(project) && Terms.mayFail(Terms.substitute(condition, values));
  }

  private static boolean hasJoin(Plan plan) {
    return plan instanceof Plan.Join
        || plan.inputs().stream().anyMatch(PushFilterThroughProject::hasJoin);
  }
}
