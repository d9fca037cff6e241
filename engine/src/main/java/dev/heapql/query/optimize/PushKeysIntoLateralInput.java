package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.Optional;

/**
 * In {@code Shop s, elements(s.orders) a, elements(s.orders) b where a.id = b.id}, the key goes
 * into the last source, whose rows are then hashed once for each shop. That ties the source to its
 * place, so the order of the joins must be settled first.
 */
final class PushKeysIntoLateralInput extends Rule<Plan.Join> {
  PushKeysIntoLateralInput() {
    super(Plan.Join.class);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    if (!join.isLateral()) {
      return Optional.empty();
    }
    Conditions keys =
        Conditions.take(
            join.conditions(), each -> HashCorrelatedFilter.keyOf(each, join.right()).isPresent());
    return keys.taken().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Plan.Join.of(
                join.left(), join.right().where(keys.taken()), join.optional(), keys.rest()));
  }
}
