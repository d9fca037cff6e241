package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * {@code A, B, C where c.x = a.x and c.y = b.y} becomes {@code A, C, B}, so that each source is
 * joined to one that it has a key with. None overtakes a left join, whose result depends on its
 * place.
 */
final class AvoidCrossProduct extends Rule<Plan.Join> {
  AvoidCrossProduct() {
    super(Plan.Join.class);
  }

  @Override
  Optional<Plan> apply(Plan.Join upper) {
    if (upper.optional()
        || !(upper.left() instanceof Plan.Join lower)
        || lower.optional()
        || areLinked(lower.left(), lower.right(), lower.conditions())
        || !Collections.disjoint(FreeSymbols.of(upper.right()), lower.right().outputs())) {
      return Optional.empty();
    }
    List<Symbol> postponed = lower.right().outputs();
    Conditions early =
        Conditions.take(upper.conditions(), each -> !FreeSymbols.readsAny(each, postponed));
    if (!areLinked(lower.left(), upper.right(), early.taken())) {
      return Optional.empty();
    }
    return Optional.of(
        Plan.Join.of(
            Plan.Join.of(lower.left(), upper.right(), false, early.taken()),
            lower.right(),
            false,
            Conditions.concat(lower.conditions(), early.rest())));
  }

  private static boolean areLinked(Plan left, Plan right, List<Term> conditions) {
    Plan.Join join = Plan.Join.of(left, right, false, conditions);
    return join.isLateral() || !JoinKeys.of(join).keys().isEmpty();
  }
}
