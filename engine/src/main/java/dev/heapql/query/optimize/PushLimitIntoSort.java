package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.Optional;

/** {@code X order by k limit n} keeps only the best rows as it goes, and never sorts them all. */
final class PushLimitIntoSort extends Rule<Plan.Limit> {
  PushLimitIntoSort() {
    super(Plan.Limit.class);
  }

  @Override
  Optional<Plan> apply(Plan.Limit limit) {
    return limit.input() instanceof Plan.Sort sort
            && sort.offset() == 0
            && sort.limit() == Plan.ALL_ROWS
            && limit.limit() > 0
        ? Optional.of(
            new Plan.Sort(sort.input(), sort.keys(), limit.offset(), limit.limit(), sort.outputs()))
        : Optional.empty();
  }
}
