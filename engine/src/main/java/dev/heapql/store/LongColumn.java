package dev.heapql.store;

import java.util.Arrays;

/** A file-backed {@code long[]}. Threads may write to different elements at once. */
public final class LongColumn {
  private final Region region;

  /** Most columns fit in it, so it is kept at hand. */
  private final Window first;

  LongColumn(Region region) {
    this.region = region;
    this.first = region.window(0);
  }

  public int length() {
    return (int) (region.size() / Long.BYTES);
  }

  public long get(int index) {
    long offset = (long) index * Long.BYTES;
    return window(offset).getLong(Region.within(offset));
  }

  public void set(int index, long value) {
    long offset = (long) index * Long.BYTES;
    window(offset).putLong(Region.within(offset), value);
  }

  public long[] toArray() {
    long[] values = new long[length()];
    Arrays.setAll(values, this::get);
    return values;
  }

  /** Packs two ints that are read together into one element, and so into one cache miss. */
  public static long pair(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  public static int high(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }

  public static int low(long pair) {
    return (int) pair;
  }

  private Window window(long offset) {
    return offset >>> Region.WINDOW_BITS == 0 ? first : region.window(offset);
  }
}
