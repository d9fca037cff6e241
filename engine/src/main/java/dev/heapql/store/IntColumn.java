package dev.heapql.store;

import java.nio.MappedByteBuffer;

/** A file-backed {@code int[]}. Threads may write to different elements at once. */
public final class IntColumn {
  private static final int IN_FIRST_WINDOW = Region.WINDOW / Integer.BYTES;

  private final Region region;
  private final MappedByteBuffer first;

  IntColumn(Region region) {
    this.region = region;
    this.first = region.firstWindow();
  }

  public int length() {
    return (int) (region.size() / Integer.BYTES);
  }

  public int get(int index) {
    return index < IN_FIRST_WINDOW
        ? first.getInt(index * Integer.BYTES)
        : region.getInt((long) index * Integer.BYTES);
  }

  public void set(int index, int value) {
    if (index < IN_FIRST_WINDOW) {
      first.putInt(index * Integer.BYTES, value);
    } else {
      region.putInt((long) index * Integer.BYTES, value);
    }
  }

  /** Adds to an element, and returns what it was before. */
  public int getAndAdd(int index, int amount) {
    int before = get(index);
    set(index, before + amount);
    return before;
  }
}
