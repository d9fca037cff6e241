package dev.heapql.query.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Expr;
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
import dev.heapql.query.exec.group.GroupKeys;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.exec.terms.TermCompiler;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.RowSegments;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.WindowFunction;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.SortedRows;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps its input with the functions' arguments, sorts it by partition and by the window's order,
 * and lets each function read it by position.
 *
 * <p>Partitions are numbered as groups are, and sorted by that number. Sorting by their keys would
 * join those that only sort alike, such as two classes of one name.
 */
public final class WindowOperator implements PhysicalOperator {
  private final Plan.Window plan;
  private final Context context;
  private final PhysicalOperator input;
  private final @Nullable GroupKeys partitionKeys;
  private final List<Evaluator> orderKeys;
  private final List<Evaluator> arguments;

  // The columns that are stored besides the carried ones. There is at most one of partitions.
  private final List<Symbol> partitionColumn;
  private final List<Symbol> orderColumns;
  private final List<List<Symbol>> argumentColumns;

  /** A batch with all its stored columns, but for the number of its partition. */
  private record Evaluated(Batch batch, @Nullable KeyedRows partitions) {}

  public WindowOperator(Plan.Window plan, PlanCompiler compiler) {
    TermCompiler terms = compiler.run().terms();
    List<List<Term>> ofCalls =
        plan.calls().stream().map(call -> call.function().arguments()).toList();
    boolean isPartitioned = !plan.partitionBy().isEmpty();
    this.plan = plan;
    this.context = compiler.run().context();
    this.input = compiler.compile(plan.input(), Demand.ALL);
    this.partitionKeys = isPartitioned ? new GroupKeys(plan.partitionBy(), compiler.run()) : null;
    this.orderKeys = terms.compile(plan.orderBy().stream().map(Plan.SortKey::value).toList());
    this.arguments = terms.compile(concat(ofCalls));
    this.partitionColumn = isPartitioned ? List.of(new Symbol("partition")) : List.of();
    this.orderColumns = columnsFor(plan.orderBy());
    this.argumentColumns = ofCalls.stream().map(WindowOperator::columnsFor).toList();
  }

  @Override
  public Morsels open(Frame frame) {
    Sorted sorted = new Sorted(store(frame), frame);
    List<Parallel.BlockFunction<Vector>> functions = new ArrayList<>();
    for (int i = 0; i < plan.calls().size(); i++) {
      Plan.WindowCall call = plan.calls().get(i);
      CallInput ofCall = new CallInput(sorted, call.frame(), argumentColumns.get(i));
      functions.add(call.function().body().open(ofCall, frame.arena()));
    }
    List<Symbol> symbols = plan.calls().stream().map(Plan.WindowCall::symbol).toList();
    return Morsels.ofRange(
        0,
        sorted.rows.size(),
        (from, to) -> {
          List<Vector> results = functions.stream().map(each -> each.apply(from, to)).toList();
          return sorted
              .rows
              .gather(sorted.order.between(from, to), plan.carried())
              .beside(new Batch(symbols, results, to - from));
        });
  }

  private RowStore store(Frame frame) {
    List<Symbol> computed = concat(List.of(orderColumns, concat(argumentColumns)));
    RowStore rows =
        new RowStore(concat(List.of(plan.carried(), computed, partitionColumn)), frame.arena());
    KeyTable partitions = new KeyTable(frame.arena());
    new Waves<>(
            input.open(frame),
            Demand.ALL,
            frame,
            context,
            batch -> evaluate(batch, computed, partitions, frame),
            evaluated -> evaluated.batch().size())
        .forEach(wave -> rows.append(withPartitionNumbers(wave, partitions)));
    partitions.release();
    return rows;
  }

  private Evaluated evaluate(Batch batch, List<Symbol> computed, KeyTable partitions, Frame frame) {
    List<Vector> values = new ArrayList<>();
    orderKeys.forEach(key -> values.add(context.values().plain(key.evaluate(batch, frame))));
    values.addAll(Evaluator.evaluateAll(arguments, batch, frame));
    return new Evaluated(
        batch.only(plan.carried()).beside(new Batch(computed, values, batch.size())),
        partitionKeys == null
            ? null
            : partitionKeys.of(batch, frame, partitions, /* exactly= */ false));
  }

  private List<Batch> withPartitionNumbers(List<Evaluated> wave, KeyTable partitions) {
    if (partitionKeys == null) {
      return wave.stream().map(Evaluated::batch).toList();
    }
    List<int[]> numbers =
        KeyedRows.number(wave, each -> requireNonNull(each.partitions()), partitions);
    List<Batch> batches = new ArrayList<>();
    for (int i = 0; i < wave.size(); i++) {
      int[] byRow = requireNonNull(wave.get(i).partitions()).groups().spread(numbers.get(i));
      Vector column = new LongVector(Arrays.stream(byRow).asLongStream().toArray());
      batches.add(wave.get(i).batch().beside(Batch.of(partitionColumn.get(0), column)));
    }
    return batches;
  }

  private static List<Symbol> columnsFor(List<?> values) {
    return values.stream().map(value -> new Symbol("value")).toList();
  }

  private static <T> List<T> concat(List<List<T>> lists) {
    return lists.stream().flatMap(List::stream).toList();
  }

  /** The rows of one run, in order. Peers are found only if some function asks for them. */
  private final class Sorted {
    final RowStore rows;
    final SortedRows order;
    final RowSegments partitions;
    final Lazy<RowSegments> peers;

    Sorted(RowStore rows, Frame frame) {
      List<Symbol> keys = concat(List.of(partitionColumn, orderColumns));
      List<Boolean> descending =
          Stream.concat(
                  partitionColumn.stream().map(column -> false),
                  plan.orderBy().stream().map(Plan.SortKey::descending))
              .toList();
      SortedRows sorted = new Sorter(keys, descending, context).sort(rows, frame);
      this.rows = rows;
      this.order = sorted;
      this.partitions = new KeySegments(rows, sorted, partitionColumn, frame.arena());
      this.peers = new Lazy<>(() -> new KeySegments(rows, sorted, keys, frame.arena()));
    }
  }

  /** The sorted rows as one call sees them. */
  private record CallInput(Sorted sorted, Expr.WindowFrame frame, List<Symbol> arguments)
      implements WindowFunction.SortedInput {
    @Override
    public int size() {
      return sorted.rows.size();
    }

    @Override
    public RowSegments partitions() {
      return sorted.partitions;
    }

    @Override
    public RowSegments peers() {
      return sorted.peers.get();
    }

    @Override
    public RowSegments frames() {
      return switch (frame) {
        case THROUGH_CURRENT_ROW -> new RowSegments.SingleRows(size());
        case THROUGH_PEERS -> peers();
        case WHOLE_PARTITION -> partitions();
      };
    }

    @Override
    public Vector argument(int index, int[] positions) {
      return sorted.rows.column(arguments.get(index)).gather(sorted.order.at(positions));
    }
  }
}
