package dev.heapql.query.memory;

import dev.heapql.store.LongColumn;

/** A growing {@code int[]}, two to a long. Only one thread at a time may write to it. */
public final class PagedInts {
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private final PagedLongs pairs;
  private int size;

  PagedInts(PagedLongs pairs) {
    this.pairs = pairs;
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return (int) (pairs.get(index >>> 1) >>> shiftOf(index));
  }

  public void set(int index, int value) {
    int shift = shiftOf(index);
    long other = pairs.get(index >>> 1) & ~(LOW_HALF << shift);
    pairs.set(index >>> 1, other | (value & LOW_HALF) << shift);
  }

  public void add(int value) {
    growTo(size + 1L);
    set(size - 1, value);
  }

  public void addAll(int[] values) {
    int next = 0;
    if (size % 2 == 1 && values.length > 0) {
      add(values[next++]);
    }
    long[] packed = new long[(values.length - next) / 2];
    for (int i = 0; i < packed.length; i++, next += 2) {
      packed[i] = LongColumn.pair(values[next + 1], values[next]);
    }
    size = MemoryLimits.rowCount(size + 2L * packed.length);
    pairs.addAll(packed, 0, packed.length);
    if (next < values.length) {
      add(values[next]);
    }
  }

  /** Appends zeros, if there are fewer elements than this. */
  public void growTo(long least) {
    size = Math.max(size, MemoryLimits.rowCount(least));
    pairs.growTo((size + 1L) >>> 1);
  }

  public void release() {
    pairs.release();
    size = 0;
  }

  private static int shiftOf(int index) {
    return (index & 1) * Integer.SIZE;
  }
}
