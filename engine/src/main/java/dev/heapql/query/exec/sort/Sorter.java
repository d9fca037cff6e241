package dev.heapql.query.exec.sort;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.ColumnStore;
import dev.heapql.query.memory.SortedRows;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Puts the rows of a store in order. Ties keep their order, and nulls come last.
 *
 * <p>Each key is turned into a long that orders as its values do: a number by its bits, an object
 * by its id, and anything else by its {@linkplain ValueRanks rank}. The rows are then sorted by one
 * key after another, from the last to the first.
 */
final class Sorter {
  /** So few rows are sooner compared than their digits counted. */
  private static final int MOST_ROWS_COMPARED = 512;

  /** A double holds every whole number up to this. */
  private static final long LARGEST_EXACT = 1L << 53;

  private final List<Symbol> keys;
  private final List<Boolean> descending;
  private final RowComparator comparator;
  private final Context context;

  /** Makes one for stores that have the {@linkplain Values#plain plain} keys in these columns. */
  Sorter(List<Symbol> keys, List<Boolean> descending, Context context) {
    this.keys = keys;
    this.descending = descending;
    this.comparator = new RowComparator(descending);
    this.context = context;
  }

  RowComparator comparator() {
    return comparator;
  }

  SortedRows sort(RowStore rows, Frame frame) {
    if (rows.size() <= MOST_ROWS_COMPARED) {
      int[] all = RowNumbers.range(0, rows.size());
      return new SortedRows(
          comparator.sorted(rows.gather(all, keys).columns(), all), frame.arena());
    }
    SortedRows order = new SortedRows(rows.size(), frame.arena());
    for (int key = keys.size() - 1; key >= 0; key--) {
      try (Arena arena = frame.arena().child()) {
        ColumnStore column = rows.column(keys.get(key));
        order.sortBy(orderKeysOf(column, frame.in(arena)), descending.get(key));
      }
    }
    order.finish();
    return order;
  }

  private Function<int[], LongVector> orderKeysOf(ColumnStore column, Frame frame) {
    ColumnStore.Content content = column.content();
    if (content == ColumnStore.Content.WHOLE_NUMBERS) {
      return rows -> asLongs(column.gather(rows), value -> (Long) value);
    }
    if (content == ColumnStore.Content.OBJECTS) {
      return rows -> asLongs(column.gather(rows), Values::id);
    }
    if (content == ColumnStore.Content.NUMBERS && areExactAsDoubles(column)) {
      return rows -> eachAsLong(column.gather(rows), Sorter::orderedBits);
    }
    return new ValueRanks(column, frame, context)::of;
  }

  private static boolean areExactAsDoubles(ColumnStore column) {
    return !Parallel.mapBlocks(
            column.size(),
            (from, to) ->
                IntStream.range(from, to)
                    .noneMatch(
                        row -> column.get(row) instanceof Long n && Math.abs(n) > LARGEST_EXACT))
        .contains(false);
  }

  /** Adding zero turns -0.0 into 0.0. Negative doubles order by their bits backwards. */
  private static long orderedBits(Object number) {
    long bits = Double.doubleToLongBits(((Number) number).doubleValue() + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private static LongVector asLongs(Vector values, ToLongFunction<Object> key) {
    return values instanceof LongVector numbers ? numbers : eachAsLong(values, key);
  }

  private static LongVector eachAsLong(Vector values, ToLongFunction<Object> key) {
    long[] keys = new long[values.size()];
    boolean[] nulls = null;
    for (int row = 0; row < keys.length; row++) {
      Object value = values.get(row);
      if (value == null) {
        nulls = LongVector.withNull(nulls, row, keys.length);
      } else {
        keys[row] = key.applyAsLong(value);
      }
    }
    return new LongVector(keys, nulls);
  }
}
