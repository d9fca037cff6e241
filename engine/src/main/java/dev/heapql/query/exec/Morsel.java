package dev.heapql.query.exec;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of an operator's rows. They are computed as they are read, by one thread at a time. */
interface Morsel {
  /** The next batch, which is never empty, or null at the end. */
  @Nullable Batch next();

  static Morsel of(List<Batch> batches) {
    Iterator<Batch> rest = batches.iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }
}
