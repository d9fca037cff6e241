package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** {@code X join Y on x.a = 1 and y.b = 2} becomes {@code (X where a = 1) join (Y where b = 2)}. */
final class PushConditionsIntoJoinInputs extends Rule<Plan.Join> {
  PushConditionsIntoJoinInputs() {
    super(Plan.Join.class);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    if (join.conditions().isEmpty()) {
      return Optional.empty();
    }
    List<Symbol> right = join.right().outputs();
    Conditions onLeft =
        Conditions.take(
            join.conditions(), each -> !join.optional() && !FreeSymbols.readsAny(each, right));
    Conditions onRight = Conditions.take(onLeft.rest(), forRightSideOf(join));
    if (onLeft.taken().isEmpty() && onRight.taken().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Plan.Join.of(
            join.left().where(onLeft.taken()),
            join.right().where(onRight.taken()),
            join.optional(),
            onRight.rest()));
  }

  /**
   * A lateral side runs for each left row, so a condition is cheaper above it, on whole batches. It
   * goes in only to probe rows that stay the same while its key changes.
   */
  private static Predicate<Term> forRightSideOf(Plan.Join join) {
    List<Symbol> left = join.left().outputs();
    if (!join.isLateral()) {
      return condition -> !FreeSymbols.readsAny(condition, left);
    }
    return condition -> HashCorrelatedFilter.keyOf(condition, join.right()).isPresent();
  }
}
