package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * {@code (X, Y) where c} becomes {@code X join Y on c}. A left join takes only the conditions on
 * its left side, since the others must see its nulls.
 */
final class PushFilterIntoJoin extends Rule<Plan.Filter> {
  PushFilterIntoJoin() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Join join)) {
      return Optional.empty();
    }
    if (!join.optional()) {
      return Optional.of(
          join.by(join.method(), Conditions.concat(join.conditions(), filter.conditions())));
    }
    List<Symbol> right = join.right().outputs();
    return Conditions.take(filter.conditions(), each -> !FreeSymbols.readsAny(each, right))
        .pushed(
            conditions ->
                Plan.Join.of(join.left().where(conditions), join.right(), true, join.conditions()));
  }
}
