package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import java.util.List;
import java.util.Optional;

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
    // A lateral side runs for each left row, so a condition is cheaper above it, on whole batches.
    List<Symbol> left = join.left().outputs();
    Conditions onRight =
        Conditions.take(
            onLeft.rest(), each -> !FreeSymbols.readsAny(each, left) && !join.isLateral());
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
}
