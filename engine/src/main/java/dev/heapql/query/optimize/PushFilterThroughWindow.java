package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import java.util.List;
import java.util.Optional;

/**
 * {@code (select k, rank() over (partition by k …) from X) where k = 1} filters X first.
 *
 * <p>Only a condition that keeps or drops whole partitions may move. Any other would change what
 * the functions see.
 */
final class PushFilterThroughWindow extends Rule<Plan.Filter> {
  PushFilterThroughWindow() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Window window)) {
      return Optional.empty();
    }
    List<Term> keys =
        window.partitionBy().stream()
            .filter(key -> PushFilterThroughAggregate.isSameWhenEqual(key.type()))
            .toList();
    return Conditions.takeWhile(
            filter.conditions(),
            condition -> !Terms.isExpensive(condition) && isDeterminedBy(keys, condition))
        .pushed(conditions -> window.map(input -> input.where(conditions), term -> term));
  }

  private static boolean isDeterminedBy(List<Term> keys, Term term) {
    if (term.isClosed() || keys.stream().anyMatch(key -> Terms.areSame(key, term))) {
      return true;
    }
    List<Term> operands = term.operands();
    return !operands.isEmpty() && operands.stream().allMatch(each -> isDeterminedBy(keys, each));
  }
}
