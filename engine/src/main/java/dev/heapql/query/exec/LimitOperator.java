package dev.heapql.query.exec;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Plan;
import org.jspecify.annotations.Nullable;

/** Skips rows up to an offset, and stops its input at a limit. */
final class LimitOperator implements PhysicalOperator {
  private final Plan.Limit plan;
  private final Demand demand;
  private final PhysicalOperator input;
  private final Context context;

  LimitOperator(Plan.Limit plan, Demand ofReader, PlanCompiler compiler) {
    this.plan = plan;
    this.demand = plan.limit() == Plan.ALL_ROWS ? ofReader : Demand.FEW;
    this.input = compiler.compile(plan.input(), demand);
    this.context = compiler.run().context();
  }

  @Override
  public Morsels open(Frame frame) {
    if (plan.limit() == 0) {
      return () -> null;
    }
    return Morsels.of(new Slice(Waves.batches(input.open(frame), demand, frame, context)));
  }

  private final class Slice implements Morsel {
    private final Morsel batches;
    private long toGive = plan.limit();

    Slice(Morsel batches) {
      this.batches = batches.skipping(plan.offset());
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = toGive == 0 ? null : batches.next();
      if (batch == null) {
        return null;
      }
      int rows = (int) Math.min(batch.size(), toGive);
      toGive -= rows;
      return batch.slice(0, rows);
    }
  }
}
