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
  Optional<Plan> apply(Plan.Join join) {
    return join.optional()
        ? Optional.empty()
        : joinedSooner(join.left(), join.right(), join.conditions());
  }

  /** Joins a source before the first cross product in a chain of joins that it can go before. */
  private static Optional<Plan> joinedSooner(Plan chain, Plan source, List<Term> conditions) {
    if (!(chain instanceof Plan.Join last)
        || last.optional()
        || !Collections.disjoint(FreeSymbols.of(source), last.right().outputs())) {
      return Optional.empty();
    }
    List<Symbol> postponed = last.right().outputs();
    Conditions early = Conditions.take(conditions, each -> !FreeSymbols.readsAny(each, postponed));
    if (!areLinked(last.left(), source, early.taken())) {
      return Optional.empty();
    }
    Optional<Plan> before = joinedSooner(last.left(), source, early.taken());
    if (before.isEmpty() && !areLinked(last.left(), last.right(), last.conditions())) {
      before = Optional.of(Plan.Join.of(last.left(), source, false, early.taken()));
    }
    List<Term> late = Conditions.concat(last.conditions(), early.rest());
    return before.map(left -> Plan.Join.of(left, last.right(), false, late));
  }

  private static boolean areLinked(Plan left, Plan right, List<Term> conditions) {
    Plan.Join join = Plan.Join.of(left, right, false, conditions);
    return join.isLateral() || !JoinKeys.of(join).keys().isEmpty();
  }
}
