package dev.heapql.hprof.perfetto;

import dev.heapql.store.Region;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/** Where some messages are in the scratch file, to which they were copied for further passes. */
final class SpooledMessages {
  /** Pairs of an offset and a length. */
  private final LongArrayList extents = new LongArrayList();

  interface Visitor {
    void visit(int index, ProtoReader message) throws IOException;
  }

  void add(long offset, int length) {
    extents.add(offset);
    extents.add(length);
  }

  int size() {
    return extents.size() / 2;
  }

  /** Returns how many the visitor gave up on, as malformed. */
  int forEach(Region spool, Visitor visitor) {
    int malformed = 0;
    for (int i = 0; i < size(); i++) {
      Job.progress(i, size());
      Job.checkpoint();
      byte[] bytes = spool.getBytes(extents.getLong(2 * i), (int) extents.getLong(2 * i + 1));
      try {
        visitor.visit(i, new ProtoReader(bytes));
      } catch (IOException e) {
        malformed++;
      }
    }
    return malformed;
  }
}
