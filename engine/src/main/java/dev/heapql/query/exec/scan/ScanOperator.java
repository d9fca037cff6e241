package dev.heapql.query.exec.scan;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Pace;
import dev.heapql.query.exec.flow.RowBuffer;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.rows.ClosableCursor;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a source whose rows are Java objects. */
public final class ScanOperator implements PhysicalOperator {
  private final Plan.Scan plan;
  private final List<Evaluator> operands;
  private final Demand demand;
  private final Context context;

  public ScanOperator(Plan.Scan plan, Demand demand, Run run) {
    this.plan = plan;
    this.operands = run.terms().compile(plan.operands());
    this.demand = demand;
    this.context = run.context();
  }

  @Override
  public Morsels open(Frame frame) {
    Iterable<?> rows = sourceFor(Batch.ONE_ROW, frame).apply(0);
    List<? extends Iterable<?>> parts = context.parts(rows);
    // The rows of a list are there already, so reading ahead costs nothing.
    Pace pace = Pace.ofUnknownCost(rows instanceof List ? Demand.ALL : demand);
    return Morsels.numbered(parts.size(), part -> new Part(parts.get(part), pace, frame.arena()));
  }

  /** The source's rows for each row of a batch, whose columns its operands may read. */
  public IntFunction<Iterator<?>> forRows(Batch batch, Frame frame) {
    IntFunction<Iterable<?>> rows = sourceFor(batch, frame);
    return row -> ClosableCursor.endingWith(frame.arena(), rows.apply(row).iterator());
  }

  private IntFunction<Iterable<?>> sourceFor(Batch batch, Frame frame) {
    Batch values =
        new Batch(List.of(), Evaluator.evaluateAll(operands, batch, frame), batch.size());
    return row -> plan.source().rows(new Operands(values.row(row)));
  }

  private final class Part implements Morsel {
    private final Iterable<?> part;
    private final Arena arena;
    private final IntSupplier sizes;
    private final RowBuffer buffer = new RowBuffer(plan.outputs());
    private @Nullable Iterator<?> rest;

    Part(Iterable<?> part, Pace pace, Arena arena) {
      this.part = part;
      this.arena = arena;
      this.sizes = pace.start();
    }

    @Override
    public @Nullable Batch next() {
      if (rest == null) {
        rest = ClosableCursor.endingWith(arena, part.iterator());
      }
      Iterator<?> rows = rest;
      return buffer.fill(sizes.getAsInt(), () -> rows.hasNext() && buffer.add(rows.next()));
    }
  }
}
