package dev.heapql.store;

import java.nio.MappedByteBuffer;
import java.util.Arrays;

/** A file-backed {@code long[]}. Threads may write to different elements at once. */
public final class LongColumn {
  private static final int IN_FIRST_WINDOW = Region.WINDOW / Long.BYTES;

  private final Region region;
  private final MappedByteBuffer first;

  LongColumn(Region region) {
    this.region = region;
    this.first = region.firstWindow();
  }

  public int length() {
    return (int) (region.size() / Long.BYTES);
  }

  public long get(int index) {
    return index < IN_FIRST_WINDOW
        ? first.getLong(index * Long.BYTES)
        : region.getLong((long) index * Long.BYTES);
  }

  public void set(int index, long value) {
    if (index < IN_FIRST_WINDOW) {
      first.putLong(index * Long.BYTES, value);
    } else {
      region.putLong((long) index * Long.BYTES, value);
    }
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
}
