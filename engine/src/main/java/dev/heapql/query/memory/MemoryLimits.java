package dev.heapql.query.memory;

import dev.heapql.ErrorCode;
import dev.heapql.work.Amounts;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;

/** The limits on what cannot spill. Each counts only what the structure that asks holds itself. */
public final class MemoryLimits {
  /** Leaves room above for the counts that are rounded up to blocks. */
  private static final int MOST_ROWS = 2_000_000_000;

  /** A small object, and the entry or reference that holds it. */
  private static final int BYTES_PER_OBJECT = 64;

  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 2;

  private MemoryLimits() {}

  /** The number of rows that an operator keeps, which an int must be able to count. */
  public static int rowCount(long rows) {
    if (rows > MOST_ROWS) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED,
          null,
          "a sort, group or join can keep at most " + Amounts.count(MOST_ROWS) + " rows",
          "Add a filter.");
    }
    return (int) rows;
  }

  /** To be called as a collection of Java objects grows. It is also a checkpoint. */
  public static void checkObjects(long count) {
    Job.checkpoint(count);
    checkBytes(count * BYTES_PER_OBJECT);
  }

  /** Stops a query before the collector starts to thrash. */
  public static void checkBytes(long bytes) {
    if (bytes > MOST_BYTES) {
      throw exhausted();
    }
  }

  public static QueryError exhausted() {
    return new QueryError(
        ErrorCode.OUT_OF_MEMORY,
        null,
        "the query needs more than is free of the "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB of memory that Java may use",
        "Add a limit or a filter, or allow more.");
  }
}
