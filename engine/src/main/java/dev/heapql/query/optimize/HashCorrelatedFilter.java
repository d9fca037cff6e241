package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.JoinKey;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * In {@code Customer c where exists (Order where customer = c)}, the orders are hashed once, and
 * each customer probes them. Without this, each would scan them all.
 */
final class HashCorrelatedFilter extends Rule<Plan.Filter> {
  HashCorrelatedFilter() {
    super(Plan.Filter.class);
  }

  /** Hashing pays only if the key to look for changes while the rows stay the same. */
  static Optional<JoinKey> keyOf(Term condition, Plan rows) {
    List<Symbol> own = rows.outputs();
    Set<Symbol> fixed = FreeSymbols.of(rows);
    return JoinKeys.keyOf(
        condition,
        probe -> !FreeSymbols.readsAny(probe, own) && !fixed.containsAll(FreeSymbols.of(probe)),
        build -> FreeSymbols.readsAny(build, own) && readsOnly(build, own, fixed));
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    Plan rows = filter.input();
    List<Symbol> own = rows.outputs();
    if (own.containsAll(FreeSymbols.of(filter.conditions()))) {
      return Optional.empty();
    }
    Set<Symbol> fixed = FreeSymbols.of(rows);
    Conditions local = Conditions.take(filter.conditions(), each -> readsOnly(each, own, fixed));
    JoinKeys found = JoinKeys.of(local.rest(), condition -> keyOf(condition, rows));
    return found.keys().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Plan.Join.of(new Plan.OneRow(), rows.where(local.taken()), false, List.of())
                .by(new JoinMethod.Hash(found.keys()), found.rest()));
  }

  private static boolean readsOnly(Term term, List<Symbol> own, Set<Symbol> fixed) {
    return FreeSymbols.of(term).stream()
        .allMatch(each -> own.contains(each) || fixed.contains(each));
  }
}
