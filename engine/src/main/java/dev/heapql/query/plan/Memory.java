package dev.heapql.query.plan;

import dev.heapql.ErrorCode;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;

/** Stops a query that is filling the Java heap, before the collector starts to thrash. */
public final class Memory {
  private static final int ROWS_PER_CHECK = 1 << 12;

  /** The heap's young part is mostly empty even when the old part is full. */
  private static final double WORTH_COLLECTING = 0.75;

  private static final double TOO_FULL = 0.6;

  private Memory() {}

  /** To be called for each row that is kept. It is also a checkpoint. */
  public static void check(long rowsKept) {
    if (rowsKept % ROWS_PER_CHECK == ROWS_PER_CHECK - 1) {
      Job.checkpoint();
      if (fractionUsed() > WORTH_COLLECTING) {
        collectOrGiveUp();
      }
    }
  }

  public static QueryError exhausted() {
    return new QueryError(
        ErrorCode.OUT_OF_MEMORY,
        null,
        "the query needs more than the "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB of memory that Java may use",
        "Add a limit or a filter, or allow more.");
  }

  private static synchronized void collectOrGiveUp() {
    if (fractionUsed() > WORTH_COLLECTING) {
      System.gc();
      if (fractionUsed() > TOO_FULL) {
        throw exhausted();
      }
    }
  }

  private static double fractionUsed() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
  }
}
