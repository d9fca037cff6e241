package dev.heapql.query.exec.flow;

import dev.heapql.query.rows.Rows;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of an operator's rows. They are computed as they are read, by one thread at a time. */
public interface Morsel {
  /** The next batch, which is never empty, or null at the end. */
  @Nullable Batch next();

  /** The rows after the first so many. */
  default Morsel skipping(long rows) {
    long[] toSkip = {rows};
    return () -> {
      Batch batch = next();
      while (batch != null && batch.size() <= toSkip[0]) {
        toSkip[0] -= batch.size();
        batch = next();
      }
      int from = (int) toSkip[0];
      toSkip[0] = 0;
      return batch == null ? null : batch.slice(from, batch.size());
    };
  }

  /** A batch for each row. */
  static Morsel rowByRow(Batch batch) {
    return of(Rows.view(batch.size(), row -> batch.slice(row, row + 1)));
  }

  static Morsel of(List<Batch> batches) {
    Iterator<Batch> rest = batches.iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }
}
