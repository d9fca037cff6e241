package dev.heapql.query.exec.sort;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.PlanCompiler;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.memory.SortedRows;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps its input with the values of the keys, and gives it in order. With a limit, it passes over
 * the rows that cannot beat the worst one kept, and thins the rest out whenever they have doubled.
 */
public final class SortOperator implements PhysicalOperator {
  /** So many rows beyond twice the limit may pile up, so that a small limit sorts seldom. */
  private static final int SLACK = 64;

  private final Plan.Sort plan;
  private final PhysicalOperator input;
  private final List<Evaluator> keys;
  private final List<Symbol> keySymbols;
  private final List<Symbol> stored;
  private final Sorter sorter;
  private final long wanted;

  /**
   * Whether the first key may pick the rows for which the others are evaluated. Which those are
   * depends on the threads, so no key may raise a doubt or an error.
   */
  private final boolean mayPostponeLaterKeys;

  private final Context context;

  public SortOperator(Plan.Sort plan, PlanCompiler compiler) {
    this.plan = plan;
    this.context = compiler.run().context();
    this.input = compiler.compile(plan.input(), Demand.ALL);
    this.keys = compiler.run().terms().compile(plan.terms());
    this.keySymbols = plan.keys().stream().map(key -> new Symbol("key")).toList();
    this.stored = Stream.concat(plan.outputs().stream(), keySymbols.stream()).toList();
    this.sorter =
        new Sorter(
            keySymbols, plan.keys().stream().map(Plan.SortKey::descending).toList(), context);
    this.mayPostponeLaterKeys =
        keys.size() > 1
            && plan.terms().stream()
                .allMatch(key -> Terms.isTotal(key) && !key.type().mayBeObject());
    this.wanted =
        Math.min(Integer.MAX_VALUE, plan.offset() + Math.min(Integer.MAX_VALUE, plan.limit()));
  }

  @Override
  public Morsels open(Frame frame) {
    Candidates kept = new Candidates(frame);
    new Waves<>(
            input.open(frame), Demand.ALL, frame, context, kept::promising, SortOperator::weightOf)
        .forEach(kept::add);
    RowStore rows = kept.rows;
    SortedRows order = sorter.sort(rows, frame);
    int end = (int) Math.min(rows.size(), wanted);
    return Morsels.ofRange(
        (int) Math.min(end, plan.offset()),
        end,
        (from, to) -> rows.gather(order.between(from, to), plan.outputs()));
  }

  /** Even a few rows weigh a whole batch, so that their wave ends soon and tightens the bound. */
  private static int weightOf(Batch promising) {
    return promising.size() == 0 ? 0 : Math.max(Batch.USUAL_ROWS, promising.size());
  }

  /** The rows that may be among the wanted ones. */
  private final class Candidates {
    private final Frame frame;
    private RowStore rows;

    /** The keys of the last wanted row so far, as one row. A later row that ties with it loses. */
    private volatile @Nullable List<Vector> worst;

    Candidates(Frame frame) {
      this.frame = frame;
      this.rows = new RowStore(stored, frame.arena());
    }

    /** Runs on workers, which may see an earlier {@link #worst}. */
    Batch promising(Batch all) {
      List<Vector> bound = worst;
      Batch batch =
          bound != null && mayPostponeLaterKeys ? notBeatenByFirstKey(all, bound.get(0)) : all;
      if (batch.size() == 0) {
        return batch;
      }
      List<Vector> values = new ArrayList<>();
      keys.forEach(key -> values.add(context.values().plain(key.evaluate(batch, frame))));
      Batch keyed = batch.only(plan.outputs()).beside(new Batch(keySymbols, values, batch.size()));
      if (bound == null && batch.size() <= wanted) {
        return keyed;
      }
      return keyed.select(sorter.comparator().best(values, (int) wanted, bound));
    }

    void add(List<Batch> wave) {
      rows.append(wave);
      if (rows.size() > 2 * wanted + SLACK) {
        thinOut();
      }
    }

    private Batch notBeatenByFirstKey(Batch batch, Vector bound) {
      Vector first = context.values().plain(keys.get(0).evaluate(batch, frame));
      return batch.select(sorter.comparator().notAfter(first, bound));
    }

    private void thinOut() {
      SortedRows order = sorter.sort(rows, frame);
      RowStore best = new RowStore(stored, frame.arena());
      Parallel.sequentially(
          (int) wanted, (from, to) -> best.append(List.of(rows.gather(order.between(from, to)))));
      order.release();
      rows.release();
      rows = best;
      worst = best.gather(new int[] {best.size() - 1}, keySymbols).columns();
    }
  }
}
