package dev.heapql.query.exec.group;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.PlanCompiler;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Pace;
import dev.heapql.query.exec.flow.Step;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.SeenKeys;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.RowNumbers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the first row with each key. Rows stream through it, and only the keys are kept. */
public final class DistinctOperator implements PhysicalOperator {
  private final @Nullable Symbol mark;
  private final Demand demand;
  private final PhysicalOperator input;
  private final GroupKeys keys;
  private final Pace pace;
  private final Context context;

  private record Keyed(Batch batch, KeyedRows rows) {}

  public DistinctOperator(Plan.Distinct plan, Demand demand, PlanCompiler compiler) {
    this.mark = plan.mark();
    this.demand = demand;
    this.input = compiler.compile(plan.input(), demand);
    this.keys = new GroupKeys(plan.keys(), compiler.run());
    this.context = compiler.run().context();
    this.pace = Pace.of(demand, plan.keys(), context);
  }

  @Override
  public Morsels open(Frame frame) {
    SeenKeys seen = new SeenKeys(frame.arena());
    return new Waves<>(
            Step.sliced(input.open(frame), pace, demand),
            demand,
            frame,
            context,
            batch -> new Keyed(batch, keys.of(batch, frame, seen.table(), /* exactly= */ false)),
            keyed -> keyed.batch().size())
        .asMorsels(wave -> firstRowsOf(wave, seen));
  }

  private List<Batch> firstRowsOf(List<Keyed> wave, SeenKeys seen) {
    List<int[]> newGroups = seen.add(wave.stream().map(keyed -> keyed.rows().keys()).toList());
    List<Batch> batches = new ArrayList<>();
    for (int i = 0; i < wave.size(); i++) {
      int[] firstRows = wave.get(i).rows().groups().firstRows();
      batches.add(keep(wave.get(i).batch(), RowNumbers.pick(firstRows, newGroups.get(i))));
    }
    return batches;
  }

  private Batch keep(Batch batch, int[] firstRows) {
    if (mark == null) {
      return batch.select(firstRows);
    }
    boolean[] isFirst = new boolean[batch.size()];
    for (int row : firstRows) {
      isFirst[row] = true;
    }
    return batch.beside(Batch.of(mark, new BooleanVector(isFirst)));
  }
}
