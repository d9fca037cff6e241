package dev.heapql.query.optimize;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import java.util.Optional;

/** {@code objects() where address = a} looks that one object up, and scans nothing. */
final class LookUpFilteredObject extends Rule<Plan.Filter> {
  private final Context context;

  LookUpFilteredObject(Context context) {
    super(Plan.Filter.class);
    this.context = context;
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    return filter.input() instanceof Plan.Instances
        ? new LookUpJoinedObject(context)
            .apply(Plan.Join.of(new Plan.OneRow(), filter.input(), false, filter.conditions()))
        : Optional.empty();
  }
}
