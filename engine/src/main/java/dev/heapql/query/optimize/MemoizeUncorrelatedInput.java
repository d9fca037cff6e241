package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * In {@code Order o where exists (Item where price > o.total and fragile)}, the fragile items are
 * found once, and not again for each order.
 */
final class MemoizeUncorrelatedInput extends Rule<Plan> {
  MemoizeUncorrelatedInput() {
    super(Plan.class);
  }

  @Override
  Optional<Plan> apply(Plan plan) {
    if (plan.inputs().isEmpty() || FreeSymbols.of(plan).isEmpty()) {
      return Optional.empty();
    }
    if (plan instanceof Plan.Filter filter && isWorthKeeping(filter.input())) {
      List<Symbol> own = filter.outputs();
      Conditions local =
          Conditions.take(filter.conditions(), each -> own.containsAll(FreeSymbols.of(each)));
      return Optional.of(new Plan.Memoize(filter.input().where(local.taken())).where(local.rest()));
    }
    // A join keeps its right side by itself.
    List<Plan> streamed = plan instanceof Plan.Join join ? List.of(join.left()) : plan.inputs();
    if (streamed.stream().noneMatch(MemoizeUncorrelatedInput::isWorthKeeping)) {
      return Optional.empty();
    }
    return Optional.of(
        plan.map(
            input ->
                isAmong(input, streamed) && isWorthKeeping(input) ? new Plan.Memoize(input) : input,
            term -> term));
  }

  private static boolean isWorthKeeping(Plan input) {
    return !(input instanceof Plan.Memoize || input instanceof Plan.OneRow)
        && FreeSymbols.of(input).isEmpty();
  }

  @SuppressWarnings("ReferenceEquality") // Plans are never compared by their structure.
  private static boolean isAmong(Plan plan, List<Plan> plans) {
    return plans.stream().anyMatch(each -> each == plan);
  }
}
