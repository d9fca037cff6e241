package dev.heapql.hprof.perfetto;

import dev.heapql.store.ColumnFile;
import java.nio.ByteOrder;

/** Writes the column of the references that have no field, and so no place in a record. */
final class InternalReferences {
  private final ColumnFile column;
  private final long[] pairs = new long[1 << 13];
  private int buffered;
  private long written;

  InternalReferences(ColumnFile column) {
    this.column = column;
  }

  void add(long record, long target) {
    if (buffered == pairs.length) {
      flush();
    }
    pairs[buffered++] = record;
    pairs[buffered++] = target;
  }

  void flush() {
    column.write(pairs, buffered, ByteOrder.nativeOrder(), written);
    written += (long) buffered * Long.BYTES;
    buffered = 0;
  }
}
