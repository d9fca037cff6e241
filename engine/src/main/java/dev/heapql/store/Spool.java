package dev.heapql.store;

import dev.heapql.work.Lazy;

/** A temporary file of longs, to which any threads append, and which is then read. */
public final class Spool {
  private final ColumnFile file;
  private final Lazy<Region> written;

  Spool(ColumnFile file) {
    this.file = file;
    this.written = new Lazy<>(file::mapWritten);
  }

  /** Appends the first so many of some values together, and returns the index of the first. */
  public long append(long[] values, int count) {
    return file.append(values, count) / Long.BYTES;
  }

  /** Fills the start of an array with so many values. Once it is read, a spool takes no more. */
  public void copyTo(long from, int count, long[] values) {
    written.get().copy(from * Long.BYTES, values, count);
  }

  public long get(long index) {
    return written.get().getLong(index * Long.BYTES);
  }

  /** Frees its disk space before the rest of its scratch. */
  void discard() {
    file.discard();
  }
}
