package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Terms;
import java.util.Optional;

/** {@code (X union all Y) where c} becomes {@code (X where c) union all (Y where c)}. */
final class PushFilterThroughConcat extends Rule<Plan.Filter> {
  PushFilterThroughConcat() {
    super(Plan.Filter.class);
  }

  /** Each copy of a subquery would run on its own. */
  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Concat concat)) {
      return Optional.empty();
    }
    return Conditions.takeWhile(filter.conditions(), condition -> !Terms.hasSubquery(condition))
        .pushed(conditions -> concat.map(part -> part.where(conditions), term -> term));
  }
}
