package dev.heapql.query.exec;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.vector.CodedVector;
import java.util.function.Function;

/** Scans the objects of some classes. */
final class InstancesOperator implements PhysicalOperator {
  private final Plan.Instances plan;
  private final Context context;

  InstancesOperator(Plan.Instances plan, Context context) {
    this.plan = plan;
    this.context = context;
  }

  @Override
  public Morsels open(Frame frame) {
    return morselsOf(
        ObjectScan.ofShown(context, plan.classes()),
        ids -> Batch.of(plan.object(), CodedVector.ofObjects(ids)));
  }

  private static Morsels morselsOf(ObjectScan scan, Function<int[], Batch> batchOf) {
    return Morsels.ofRange(0, scan.length(), (from, to) -> batchOf.apply(scan.ids(from, to)));
  }
}
