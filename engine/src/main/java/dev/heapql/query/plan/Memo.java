package dev.heapql.query.plan;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Keeps the results that were dear to compute, within a bound. Any number of threads may use it.
 */
public final class Memo<T> {
  /** What takes less is as quick to compute again as to keep. */
  private static final long NANOS_WORTH_KEEPING = 5_000;

  private static final long MOST_ROWS = 1 << 22;

  /** An entry takes about as much room as this many rows. */
  private static final int ROWS_PER_ENTRY = 16;

  private final ToIntFunction<T> rowCount;
  private final Map<Object, T> kept = new ConcurrentHashMap<>();
  private final AtomicLong rowsKept = new AtomicLong();

  public Memo(ToIntFunction<T> rowCount) {
    this.rowCount = rowCount;
  }

  public T get(Object key, Supplier<T> compute) {
    T known = kept.get(key);
    if (known != null) {
      return known;
    }
    long start = System.nanoTime();
    T result = compute.get();
    if (System.nanoTime() - start > NANOS_WORTH_KEEPING) {
      keep(key, result);
    }
    return result;
  }

  /** When it is full it starts afresh, and what is asked for often soon comes back. */
  private void keep(Object key, T result) {
    long rows = (long) ROWS_PER_ENTRY + rowCount.applyAsInt(result);
    if (rowsKept.getAndAdd(rows) > MOST_ROWS + rows) {
      kept.clear();
      rowsKept.set(rows);
    }
    kept.put(key, result);
  }
}
