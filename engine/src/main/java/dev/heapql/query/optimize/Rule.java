package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.Optional;

/**
 * A rewrite of one kind of operator. No plan may depend on it to be right, since each rule can be
 * turned off, and it must not apply again and again to its own result.
 */
abstract class Rule<P extends Plan> {
  private final Class<P> operator;

  Rule(Class<P> operator) {
    this.operator = operator;
  }

  /** A plan with the same outputs and the same rows, or nothing if the rule does not apply. */
  abstract Optional<Plan> apply(P plan);

  final Optional<Plan> applyIfMatches(Plan plan) {
    return operator.isInstance(plan) ? apply(operator.cast(plan)) : Optional.empty();
  }

  final String name() {
    return getClass().getSimpleName();
  }
}
