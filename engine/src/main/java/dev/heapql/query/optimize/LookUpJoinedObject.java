package dev.heapql.query.optimize;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import java.util.List;
import java.util.Optional;

/**
 * {@code Order o join Customer c on o.customer = c} follows the reference and tests the class of
 * what it finds. It neither scans the customers nor builds a table of them.
 */
final class LookUpJoinedObject extends Rule<Plan.Join> {
  private final ObjectKeys objectKeys;

  LookUpJoinedObject(Context context) {
    super(Plan.Join.class);
    this.objectKeys = new ObjectKeys(context);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    Plan right = join.right();
    List<Term> onRight = List.of();
    if (right instanceof Plan.Filter filter) {
      right = filter.input();
      onRight = filter.conditions();
    }
    // Those conditions would be tested for each match, and no longer once for each object.
    if (!(join.method() instanceof JoinMethod.Loop)
        || !(right instanceof Plan.Instances scan)
        || onRight.stream().anyMatch(Terms::isExpensive)) {
      return Optional.empty();
    }
    List<Term> conditions = Conditions.concat(onRight, join.conditions());
    for (Term condition : conditions) {
      Optional<Term> object = objectKeys.ofScan(condition, scan);
      if (object.isPresent()) {
        return Optional.of(
            Plan.Join.of(join.left(), scan, join.optional(), List.of())
                .by(
                    new JoinMethod.Lookup(object.get()),
                    Conditions.without(conditions, condition)));
      }
    }
    return Optional.empty();
  }
}
