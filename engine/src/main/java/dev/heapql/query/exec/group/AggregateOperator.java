package dev.heapql.query.exec.group;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.PlanCompiler;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.exec.terms.TermCompiler;
import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.Keys;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows. Workers sum up each batch by its own groups, which for few keys leaves next to
 * nothing to merge. The groups of a wave then get their numbers among all, and each aggregate
 * merges its partial results on a thread of its own.
 */
public final class AggregateOperator implements PhysicalOperator {
  private final Plan.Aggregate plan;
  private final List<Symbol> resultSymbols;
  private final PhysicalOperator input;
  private final @Nullable GroupKeys keys;
  private final List<Evaluator> arguments;
  private final List<Evaluator> masks;
  private final Context context;

  /** What one batch gave. Without keys, it has one group. */
  private record Reduced(
      @Nullable Keys keys, Batch firstRows, List<Aggregator.Partial> partials, int weight) {}

  public AggregateOperator(Plan.Aggregate plan, PlanCompiler compiler) {
    TermCompiler terms = compiler.run().terms();
    this.plan = plan;
    this.resultSymbols = plan.calls().stream().map(Plan.AggregateCall::symbol).toList();
    this.input = compiler.compile(plan.input(), Demand.ALL);
    this.keys = plan.keys().isEmpty() ? null : new GroupKeys(plan.keys(), compiler.run());
    this.arguments =
        plan.calls().stream().map(call -> terms.compile(call.aggregation().input())).toList();
    this.masks = plan.calls().stream().map(call -> terms.compile(call.mask())).toList();
    this.context = compiler.run().context();
  }

  @Override
  public Morsels open(Frame frame) {
    Groups groups = new Groups(frame);
    new Waves<>(input.open(frame), Demand.ALL, frame, context, groups::reduce, Reduced::weight)
        .forEach(groups::merge);
    return groups.results();
  }

  /** The groups of one run. */
  private final class Groups {
    private final Frame frame;
    private final KeyTable numbers;
    private final RowStore firstRows;
    private final List<Aggregator> aggregators = new ArrayList<>();
    private final boolean needsRowOrder;

    Groups(Frame frame) {
      this.frame = frame;
      this.numbers = new KeyTable(frame.arena());
      this.firstRows = new RowStore(plan.carried(), frame.arena());
      plan.calls()
          .forEach(call -> aggregators.add(call.aggregation().start().apply(frame.arena())));
      this.needsRowOrder = aggregators.stream().anyMatch(Aggregator::needsRowOrder);
    }

    Reduced reduce(Batch batch) {
      KeyedRows keyed = keys == null ? null : keys.of(batch, frame, numbers, needsRowOrder);
      RowGroups groups = keyed == null ? RowGroups.single(batch.size()) : keyed.groups();
      List<Aggregator.Partial> partials = new ArrayList<>();
      boolean keepsValues = false;
      for (int i = 0; i < aggregators.size(); i++) {
        partials.add(aggregators.get(i).reduce(argument(i, batch), groups));
        keepsValues |= aggregators.get(i).keepsValues();
      }
      Batch first = batch.only(plan.carried()).select(groups.firstRows());
      int weight =
          Math.max(keepsValues ? batch.size() : 1, keyed == null ? 1 : keyed.keys().weight());
      return new Reduced(keyed == null ? null : keyed.keys(), first, partials, weight);
    }

    void merge(List<Reduced> wave) {
      int known = numbers.size();
      List<int[]> groupNumbers =
          keys == null
              ? Collections.nCopies(wave.size(), new int[1])
              : numbers.add(wave.stream().map(reduced -> requireNonNull(reduced.keys())).toList());
      IntConsumer task =
          index -> {
            if (index < aggregators.size()) {
              mergePartials(index, wave, groupNumbers);
            } else if (keys != null) {
              keepFirstRows(wave, groupNumbers, known);
            }
          };
      if (wave.stream().mapToLong(Reduced::weight).sum() > Morsels.USUAL_ROWS) {
        Parallel.forEach(aggregators.size() + 1, task);
      } else {
        IntStream.rangeClosed(0, aggregators.size()).forEach(task);
      }
    }

    Morsels results() {
      numbers.release();
      boolean isEachWorthAThread =
          count() <= Batch.USUAL_ROWS
              && aggregators.stream().anyMatch(Aggregator::hasExpensiveResults);
      return Morsels.ofRange(
          0, count(), isEachWorthAThread ? 1 : Morsels.USUAL_ROWS, this::results);
    }

    private int count() {
      return keys == null ? 1 : numbers.size();
    }

    /** Rows that the mask leaves out become null, which every aggregate passes over. */
    private Vector argument(int call, Batch batch) {
      Vector values = arguments.get(call).evaluate(batch, frame).materialized();
      if (plan.calls().get(call).mask().isConstant()) {
        return values;
      }
      BooleanVector mask = context.values().truthOf(masks.get(call).evaluate(batch, frame));
      int[] rows = new int[batch.size()];
      for (int row = 0; row < rows.length; row++) {
        rows[row] = mask.values()[row] ? row : Vector.NO_ROW;
      }
      return values.gather(rows);
    }

    private void mergePartials(int aggregator, List<Reduced> wave, List<int[]> groupNumbers) {
      for (int i = 0; i < wave.size(); i++) {
        wave.get(i).partials().get(aggregator).mergeInto(groupNumbers.get(i), count());
      }
    }

    private void keepFirstRows(List<Reduced> wave, List<int[]> groupNumbers, int knownBefore) {
      int known = knownBefore;
      for (int i = 0; i < wave.size(); i++) {
        int[] newGroups = KeyTable.newAmong(groupNumbers.get(i), known);
        known += newGroups.length;
        firstRows.append(List.of(wave.get(i).firstRows().select(newGroups)));
      }
    }

    private Batch results(int from, int to) {
      List<Vector> results = new ArrayList<>();
      aggregators.forEach(aggregator -> results.add(aggregator.results(from, to)));
      Batch batch = new Batch(resultSymbols, results, to - from);
      return plan.carried().isEmpty() ? batch : firstRows.slice(from, to).beside(batch);
    }
  }
}
