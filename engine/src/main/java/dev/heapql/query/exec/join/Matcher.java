package dev.heapql.query.exec.join;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import org.jspecify.annotations.Nullable;

/** Finds the right rows of a join for its left rows: one way for each {@link JoinMethod}. */
interface Matcher {
  /** Prepares for one run of the join. */
  OfRun start(Frame frame);

  /** Any number of threads may use it at once. */
  interface OfRun {
    Matches match(Batch left);
  }

  /** The matches of one left batch. */
  interface Matches {
    /** About so many more pairs, of which there is at least one, or null at the end. */
    @Nullable Pairs next(int most);
  }

  /**
   * Some right rows.
   *
   * @param leftRows for each of them its left row. These never descend
   */
  @SuppressWarnings("ArrayRecordComponent") // Pairs are never compared.
  record Pairs(int[] leftRows, Batch right) {}
}
