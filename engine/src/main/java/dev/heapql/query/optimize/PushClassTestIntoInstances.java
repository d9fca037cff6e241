package dev.heapql.query.optimize;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassTest;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import java.util.Optional;

/**
 * {@code objects() where class = Order} becomes a scan of the instances of Order, whose number is
 * known and which may be listed in the index. So does {@code instanceof}.
 */
final class PushClassTestIntoInstances extends Rule<Plan.Filter> {
  private final Context context;

  PushClassTestIntoInstances(Context context) {
    super(Plan.Filter.class);
    this.context = context;
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Instances scan)) {
      return Optional.empty();
    }
    for (Term condition : filter.conditions()) {
      if (condition instanceof Term.Call call
          && call.function() instanceof ClassTest test
          && ObjectKeys.reads(
              call.operands().get(0), scan.object(), test.ofClass() ? "class" : "")) {
        Plan narrowed = narrowed(scan, test.classes(), call.name());
        return Optional.of(narrowed.where(Conditions.without(filter.conditions(), condition)));
      }
    }
    return Optional.empty();
  }

  private Plan narrowed(Plan.Instances scan, ClassSet wanted, String test) {
    ClassSet both =
        context
            .snapshot()
            .classes()
            .where(type -> scan.classes().contains(type) && wanted.contains(type));
    return new Plan.Instances(scan.object(), both, scan.label() + ", only " + test);
  }
}
