package dev.heapql.store;

/** A file-backed {@code long[]}. Threads may write to different elements at once. */
public final class LongColumn {
  private final Region region;

  private final int length;

  // The fast path: the elements in the first mapping, which need a single bounds check: in most
  // columns, all of them.
  private final long address;
  private int direct;

  LongColumn(Region region) {
    this.region = region;
    this.length = (int) (region.size() / Long.BYTES);
    this.address = region.directAddress();
    this.direct = region.directBytes() / Long.BYTES;
  }

  /** Sends every later access through the checks of the region, which is being unmapped. */
  void invalidate() {
    direct = 0;
  }

  public int length() {
    return length;
  }

  public long get(int index) {
    return isDirect(index)
        ? RawMemory.getLong(this, address + offset(index))
        : region.getLong(offset(index));
  }

  public void set(int index, long value) {
    if (isDirect(index)) {
      RawMemory.putLong(this, address + offset(index), value);
    } else {
      region.putLong(offset(index), value);
    }
  }

  /** Fills an array with the elements from an index on. */
  public void copyTo(int from, long[] values) {
    region.copy(offset(from), values, values.length);
  }

  /** Reads the elements at the first so many of some indexes. A negative one gives 0. */
  public void gather(int[] indexes, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = indexes[i] < 0 ? 0 : get(indexes[i]);
    }
  }

  public long[] toArray() {
    long[] values = new long[length()];
    copyTo(0, values);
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

  private boolean isDirect(int index) {
    return Region.RAW && index >= 0 && index < direct;
  }

  private static long offset(int index) {
    return (long) index * Long.BYTES;
  }
}
