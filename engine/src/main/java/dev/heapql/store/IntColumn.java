package dev.heapql.store;

/** A file-backed {@code int[]}. Threads may write to different elements at once. */
public final class IntColumn {
  private final Region region;
  private final int length;

  // The fast path: the elements in the first mapping, which need a single bounds check: in most
  // columns, all of them.
  private final long address;
  private int direct;

  IntColumn(Region region) {
    this.region = region;
    this.length = (int) (region.size() / Integer.BYTES);
    this.address = region.directAddress();
    this.direct = region.directBytes() / Integer.BYTES;
  }

  /** Sends every later access through the checks of the region, which is being unmapped. */
  void invalidate() {
    direct = 0;
  }

  public int length() {
    return length;
  }

  public int get(int index) {
    return isDirect(index)
        ? RawMemory.getInt(this, address + offset(index))
        : region.getInt(offset(index));
  }

  public void set(int index, int value) {
    if (isDirect(index)) {
      RawMemory.putInt(this, address + offset(index), value);
    } else {
      region.putInt(offset(index), value);
    }
  }

  /** Fills the start of an array with so many elements, from an index on. */
  public void copyTo(int from, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = get(from + i);
    }
  }

  /** Adds to an element, and returns what it was before. */
  public int getAndAdd(int index, int amount) {
    int before = get(index);
    set(index, before + amount);
    return before;
  }

  private boolean isDirect(int index) {
    return Region.RAW && index >= 0 && index < direct;
  }

  private static long offset(int index) {
    return (long) index * Integer.BYTES;
  }
}
