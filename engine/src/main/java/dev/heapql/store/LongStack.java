package dev.heapql.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A file-backed list of longs that allocates disk space only as it grows. For one thread to write.
 */
public final class LongStack {
  private final LongColumn values;
  private final @Nullable ColumnFile file;
  private int size;
  private int reserved;

  LongStack(Region region, @Nullable ColumnFile file) {
    this.values = region.asLongs();
    this.file = file;
    this.reserved = file == null ? values.length() : 0;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public long get(int index) {
    return values.get(index);
  }

  public void push(long value) {
    if (size == reserved) {
      reserveMore();
    }
    values.set(size++, value);
  }

  public long peek() {
    return values.get(size - 1);
  }

  public long pop() {
    return values.get(--size);
  }

  private void reserveMore() {
    long more = Math.min(values.length(), (long) reserved + ColumnFile.CHUNK_BYTES / Long.BYTES);
    requireNonNull(file).writeZeros((long) reserved * Long.BYTES, more * Long.BYTES);
    reserved = (int) more;
  }
}
