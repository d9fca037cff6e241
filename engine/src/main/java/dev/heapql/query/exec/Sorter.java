package dev.heapql.query.exec;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.ColumnStore;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.Arrays;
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
        sortBy(orderKeysOf(column, frame.in(arena)), descending.get(key), column.size(), order);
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

  /** Only the bits in which the keys differ are sorted by, 32 at a time. */
  private static void sortBy(
      Function<int[], LongVector> keysOf, boolean descending, int size, SortedRows order) {
    Spread spread =
        Parallel.mapBlocks(size, (from, to) -> Spread.of(keysOf.apply(RowNumbers.range(from, to))))
            .stream()
            .reduce(Spread::with)
            .orElseThrow();
    for (int shift = spread.firstBit(); shift < spread.endBit(); shift += Integer.SIZE) {
      int first = shift;
      order.sortBy(
          rows -> spread.bitsOf(keysOf.apply(rows), descending, first),
          Math.min(Integer.SIZE, spread.endBit() - shift));
    }
    if (spread.hasNulls()) {
      order.sortBy(rows -> nullFlags(keysOf.apply(rows)), 1);
    }
  }

  private static int[] nullFlags(LongVector keys) {
    int[] flags = new int[keys.size()];
    Arrays.setAll(flags, row -> keys.isNull(row) ? 1 : 0);
    return flags;
  }

  /**
   * What some keys range over. With no key but null, the least is above the greatest.
   *
   * @param anyBits the bits that are set in any of them
   */
  private record Spread(long least, long greatest, long anyBits, boolean hasNulls) {
    static Spread of(LongVector keys) {
      long least = Long.MAX_VALUE;
      long greatest = Long.MIN_VALUE;
      long anyBits = 0;
      long[] values = keys.values();
      for (int row = 0; row < values.length; row++) {
        if (!keys.isNull(row)) {
          least = Math.min(least, values[row]);
          greatest = Math.max(greatest, values[row]);
          anyBits |= values[row];
        }
      }
      return new Spread(least, greatest, anyBits, keys.hasNulls());
    }

    Spread with(Spread other) {
      return new Spread(
          Math.min(least, other.least),
          Math.max(greatest, other.greatest),
          anyBits | other.anyBits,
          hasNulls || other.hasNulls);
    }

    /** Sizes and addresses are multiples of eight. */
    int firstBit() {
      return Long.numberOfTrailingZeros(anyBits);
    }

    int endBit() {
      return least > greatest ? 0 : Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    }

    /** Of each key's distance from the one that comes first, 32 bits. All nulls get the same. */
    int[] bitsOf(LongVector keys, boolean descending, int shift) {
      long[] values = keys.values();
      int[] bits = new int[values.length];
      for (int row = 0; row < bits.length; row++) {
        long distance = descending ? greatest - values[row] : values[row] - least;
        bits[row] = (int) (distance >>> shift);
      }
      return bits;
    }
  }
}
