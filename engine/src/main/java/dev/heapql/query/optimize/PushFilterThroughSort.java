package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.Optional;

/** {@code (X order by k) where c} becomes {@code X where c order by k}. A limit would stop it. */
final class PushFilterThroughSort extends Rule<Plan.Filter> {
  PushFilterThroughSort() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    return filter.input() instanceof Plan.Sort sort
            && sort.offset() == 0
            && sort.limit() == Plan.ALL_ROWS
        ? Optional.of(sort.map(input -> input.where(filter.conditions()), term -> term))
        : Optional.empty();
  }
}
