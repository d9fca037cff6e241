package dev.heapql.query.memory;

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
    int start = size;
    growTo((long) size + values.length);
    for (int i = 0; i < values.length; i++) {
      set(start + i, values[i]);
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
