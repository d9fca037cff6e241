package dev.heapql.query.memory;

import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a store's rows in some order. Each is the low half of a long, whose high half a
 * sort uses for the part of the key that it is working on.
 */
public final class SortedRows {
  private static final int MOST_DIGIT_BITS = 11;
  private static final int PARTS_PER_THREAD = 4;

  private final Arena arena;
  private final int size;
  private PagedLongs items;
  private @Nullable PagedLongs spare;

  /** The rows as they are stored. */
  public SortedRows(int size, Arena arena) {
    this.arena = arena;
    this.size = size;
    this.items = arena.longs(size);
    Parallel.forBlocks(
        size,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            items.set(row, row);
          }
        });
  }

  public SortedRows(int[] rows, Arena arena) {
    this.arena = arena;
    this.size = rows.length;
    this.items = arena.longs();
    for (int row : rows) {
      items.add(row);
    }
  }

  /** The rows at some positions. */
  public int[] at(int[] positions) {
    int[] rows = new int[positions.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = LongColumn.low(items.get(positions[i]));
    }
    return rows;
  }

  /** The rows at a range of positions. */
  public int[] between(int from, int to) {
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = LongColumn.low(items.get(from + i));
    }
    return rows;
  }

  /**
   * Sorts by a key, with nulls last. Ties keep their order. Only the bits in which the keys differ
   * are sorted by, 32 at a time.
   *
   * @param keysOf gives the keys of some rows, on any thread
   */
  public void sortBy(Function<int[], LongVector> keysOf, boolean descending) {
    KeyRange range =
        Parallel.mapBlocks(
                size, (from, to) -> KeyRange.of(keysOf.apply(RowNumbers.range(from, to))))
            .stream()
            .reduce(KeyRange::with)
            .orElseThrow();
    for (int shift = range.firstBit(); shift < range.endBit(); shift += Integer.SIZE) {
      int first = shift;
      sortByBits(
          rows -> range.bitsOf(keysOf.apply(rows), descending, first),
          Math.min(Integer.SIZE, range.endBit() - shift));
    }
    if (range.hasNulls()) {
      sortByBits(rows -> nullFlags(keysOf.apply(rows)), 1);
    }
  }

  private static int[] nullFlags(LongVector keys) {
    int[] flags = new int[keys.size()];
    Arrays.setAll(flags, row -> keys.isNull(row) ? 1 : 0);
    return flags;
  }

  /**
   * Sorts by an unsigned key of up to 32 bits. Ties keep their order. It is a least significant
   * digit radix sort, so it takes linear time and reads and writes its pages in sequence.
   *
   * @param keysOf gives the keys of some rows, on any thread
   */
  private void sortByBits(UnaryOperator<int[]> keysOf, int bits) {
    Parallel.forBlocks(size, (from, to) -> attachKeys(from, to, keysOf));
    if (isSorted()) {
      return;
    }
    int passes = (bits + MOST_DIGIT_BITS - 1) / MOST_DIGIT_BITS;
    for (int pass = 0; pass < passes; pass++) {
      int first = bits * pass / passes;
      sortByDigit(Integer.SIZE + first, bits * (pass + 1) / passes - first);
    }
  }

  /** Gives back the room that only sorting needs. */
  public void finish() {
    if (spare != null) {
      spare.release();
      spare = null;
    }
  }

  public void release() {
    finish();
    items.release();
  }

  private void attachKeys(int from, int to, UnaryOperator<int[]> keysOf) {
    int[] rows = between(from, to);
    int[] keys = keysOf.apply(rows);
    for (int i = 0; i < rows.length; i++) {
      items.set(from + i, LongColumn.pair(keys[i], rows[i]));
    }
  }

  /** Objects come in the order of their addresses. Rows that are not sorted soon show it. */
  private boolean isSorted() {
    return !Parallel.mapBlocks(size, this::ascends).contains(false);
  }

  private boolean ascends(int from, int to) {
    for (int i = Math.max(1, from); i < to; i++) {
      if (items.get(i - 1) >>> Integer.SIZE > items.get(i) >>> Integer.SIZE) {
        return false;
      }
    }
    return true;
  }

  /** Each part counts its own digits, and so knows where to write without waiting for another. */
  private void sortByDigit(int shift, int bits) {
    PagedLongs target = spare != null ? spare : arena.longs(size);
    int parts = Math.min(Parallel.blocks(size), PARTS_PER_THREAD * Job.current().threads());
    int[][] places = new int[parts][1 << bits];
    forEachBlock(parts, (part, from, to) -> count(from, to, shift, places[part]));
    int next = 0;
    for (int digit = 0; digit < 1 << bits; digit++) {
      for (int[] ofPart : places) {
        int count = ofPart[digit];
        ofPart[digit] = next;
        next += count;
      }
    }
    forEachBlock(parts, (part, from, to) -> scatter(from, to, shift, places[part], target));
    spare = items;
    items = target;
  }

  private void count(int from, int to, int shift, int[] counts) {
    int mask = counts.length - 1;
    for (int i = from; i < to; i++) {
      counts[(int) (items.get(i) >>> shift) & mask]++;
    }
  }

  private void scatter(int from, int to, int shift, int[] places, PagedLongs target) {
    int mask = places.length - 1;
    for (int i = from; i < to; i++) {
      long item = items.get(i);
      target.set(places[(int) (item >>> shift) & mask]++, item);
    }
  }

  private interface BlockOfPart {
    void run(int part, int from, int to);
  }

  private void forEachBlock(int parts, BlockOfPart work) {
    Parallel.forEach(
        parts,
        part -> {
          int start = (int) ((long) size * part / parts);
          int end = (int) (size * (part + 1L) / parts);
          Parallel.sequentially(
              end - start, (from, to) -> work.run(part, start + from, start + to));
        });
  }
}
