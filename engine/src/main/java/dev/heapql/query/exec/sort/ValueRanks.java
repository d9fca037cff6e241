package dev.heapql.query.exec.sort;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.ColumnStore;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.PagedInts;
import dev.heapql.query.memory.PagedLongs;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Ranks the values of a column that cannot be sorted by their bits, such as texts. Only the
 * distinct ones are compared: threads sort runs of them, and the runs are then merged.
 */
final class ValueRanks {
  private static final RowComparator ASCENDING = new RowComparator(List.of(false));
  private static final int NULL_RANK = -1;

  private final PagedInts numberOfRow;
  private final ColumnStore distinct;
  private final PagedInts rankOfNumber;

  private record Keyed(Vector values, KeyedRows rows) {}

  ValueRanks(ColumnStore column, Frame frame, Context context) {
    this.numberOfRow = frame.arena().ints();
    this.distinct = new ColumnStore(frame.arena());
    this.rankOfNumber = frame.arena().ints();
    numberValues(column, frame, context);
    rank(sortedRuns(frame.arena()));
  }

  /** The ranks of some rows. Values that tie have the same. */
  LongVector of(int[] rows) {
    long[] ranks = new long[rows.length];
    boolean[] nulls = null;
    for (int i = 0; i < rows.length; i++) {
      int rank = rankOfNumber.get(numberOfRow.get(rows[i]));
      if (rank == NULL_RANK) {
        nulls = LongVector.withNull(nulls, i, rows.length);
      } else {
        ranks[i] = rank;
      }
    }
    return new LongVector(ranks, nulls);
  }

  private void numberValues(ColumnStore column, Frame frame, Context context) {
    Symbol value = new Symbol("value");
    KeyTable table = new KeyTable(frame.arena());
    new Waves<>(
            Morsels.ofRange(
                0, column.size(), (from, to) -> Batch.of(value, column.slice(from, to))),
            Demand.ALL,
            frame,
            context,
            batch -> new Keyed(batch.column(value), KeyedRows.of(batch.columns(), table)),
            keyed -> keyed.values().size())
        .forEach(
            wave -> {
              List<int[]> numbers = KeyedRows.number(wave, Keyed::rows, table);
              for (int i = 0; i < wave.size(); i++) {
                add(wave.get(i), numbers.get(i));
              }
            });
    table.release();
  }

  private void add(Keyed batch, int[] numbers) {
    RowGroups groups = batch.rows().groups();
    int[] newGroups = KeyTable.newAmong(numbers, distinct.size());
    if (newGroups.length > 0) {
      distinct.append(batch.values().gather(RowNumbers.pick(groups.firstRows(), newGroups)));
    }
    numberOfRow.addAll(groups.spread(numbers));
  }

  /** The numbers of the distinct values, each block of them in the order of its values. */
  private PagedLongs sortedRuns(Arena arena) {
    PagedLongs runs = arena.longs(distinct.size());
    Parallel.forBlocks(
        distinct.size(),
        (from, to) -> {
          List<Vector> values = List.of(distinct.slice(from, to));
          int[] sorted = ASCENDING.sorted(values, RowNumbers.range(0, to - from));
          for (int i = 0; i < sorted.length; i++) {
            runs.set(from + i, from + sorted[i]);
          }
        });
    return runs;
  }

  private void rank(PagedLongs runs) {
    rankOfNumber.growTo(distinct.size());
    PriorityQueue<Head> heads = new PriorityQueue<>((a, b) -> ValueOrder.compare(a.value, b.value));
    Parallel.sequentially(distinct.size(), (from, to) -> offer(runs, from, to, heads));
    Object previous = null;
    int rank = -1;
    while (!heads.isEmpty()) {
      Head head = heads.remove();
      Job.checkpoint(head.position);
      rank += previous != null && ValueOrder.compare(previous, head.value) == 0 ? 0 : 1;
      previous = head.value;
      rankOfNumber.set((int) runs.get(head.position), rank);
      offer(runs, head.position + 1, head.end, heads);
    }
  }

  /** Null is last in its run. */
  private void offer(PagedLongs runs, int position, int end, PriorityQueue<Head> heads) {
    if (position == end) {
      return;
    }
    int number = (int) runs.get(position);
    Object value = distinct.get(number);
    if (value == null) {
      rankOfNumber.set(number, NULL_RANK);
    } else {
      heads.add(new Head(value, position, end));
    }
  }

  /** The least value of a run that has no rank yet. */
  private record Head(Object value, int position, int end) {}
}
