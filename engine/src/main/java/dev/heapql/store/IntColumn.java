package dev.heapql.store;

/** A file-backed {@code int[]}. Threads may write to different elements at once. */
public final class IntColumn {
  private final Region region;

  /** Most columns fit in it, so it is kept at hand. */
  private final Window first;

  IntColumn(Region region) {
    this.region = region;
    this.first = region.window(0);
  }

  public int length() {
    return (int) (region.size() / Integer.BYTES);
  }

  public int get(int index) {
    long offset = (long) index * Integer.BYTES;
    return window(offset).getInt(Region.within(offset));
  }

  public void set(int index, int value) {
    long offset = (long) index * Integer.BYTES;
    window(offset).putInt(Region.within(offset), value);
  }

  /** Adds to an element, and returns what it was before. */
  public int getAndAdd(int index, int amount) {
    int before = get(index);
    set(index, before + amount);
    return before;
  }

  private Window window(long offset) {
    return offset >>> Region.WINDOW_BITS == 0 ? first : region.window(offset);
  }
}
