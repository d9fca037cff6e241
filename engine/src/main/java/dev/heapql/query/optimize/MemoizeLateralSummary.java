package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import java.util.List;
import java.util.Optional;

/**
 * In {@code Order o, (select max(total) from Order where status = o.status) m}, the subquery runs
 * once for each status. Only a summary is worth keeping, as it has far fewer rows than it reads.
 */
final class MemoizeLateralSummary extends Rule<Plan.Join> {
  MemoizeLateralSummary() {
    super(Plan.Join.class);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    return isSummary(join.right()) && join.isLateral()
        ? Optional.of(
            Plan.Join.of(
                join.left(), new Plan.Memoize(join.right()), join.optional(), join.conditions()))
        : Optional.empty();
  }

  private static boolean isSummary(Plan plan) {
    if (plan instanceof Plan.Aggregate
        || (plan instanceof Plan.Sort sort && sort.limit() != Plan.ALL_ROWS)) {
      return true;
    }
    List<Plan> inputs = plan.inputs();
    return !(plan instanceof Plan.Memoize) && inputs.size() == 1 && isSummary(inputs.get(0));
  }
}
