package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.Optional;

/** {@code (X where a) where b} becomes {@code X where a and b}. */
final class MergeFilters extends Rule<Plan.Filter> {
  MergeFilters() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    return filter.input() instanceof Plan.Filter inner
        ? Optional.of(
            inner.input().where(Conditions.concat(inner.conditions(), filter.conditions())))
        : Optional.empty();
  }
}
