package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Correlation;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import java.util.List;

/** Keeps the rows of its input for the next run with the same correlation. */
final class MemoizeOperator implements PhysicalOperator {
  private final PerCorrelation<RowStore> kept;

  MemoizeOperator(Plan.Memoize plan, Run run) {
    PhysicalOperator input = run.compileSubplan(plan.input(), Demand.ALL);
    List<Symbol> symbols = plan.outputs();
    this.kept =
        new PerCorrelation<>(
            Correlation.of(plan.input()),
            run,
            frame -> readAll(input, symbols, frame, run),
            RowStore::size);
  }

  @Override
  public Morsels open(Frame frame) {
    RowStore rows = kept.get(frame);
    return Morsels.ofRange(0, rows.size(), rows::slice);
  }

  private static RowStore readAll(
      PhysicalOperator input, List<Symbol> symbols, Frame frame, Run run) {
    RowStore rows = new RowStore(symbols, frame.arena());
    try (Arena arena = frame.arena().child()) {
      Morsels morsels = input.open(frame.in(arena));
      new Waves<>(morsels, Demand.ALL, frame, run.context(), Batch::materialized, Batch::size)
          .forEach(rows::append);
    }
    return rows;
  }
}
