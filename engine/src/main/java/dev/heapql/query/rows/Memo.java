package dev.heapql.query.rows;

import dev.heapql.model.objects.Ref;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Memoizes results, within a bound. Any number of threads may use it.
 *
 * <p>Where keys do not come again, keeping every result would cost more than computing it. So after
 * a long run of misses it keeps only large results and a sample of the others, until one is found.
 */
public final class Memo<T> {
  private static final long MOST_ROWS = Math.min(1 << 22, Runtime.getRuntime().maxMemory() >> 8);

  /** An entry takes about as much room as this many rows. */
  private static final int ROWS_PER_ENTRY = 16;

  private static final int MISSES_BEFORE_SAMPLING = 1 << 12;
  private static final int MISSES_PER_SAMPLE = 16;

  private final ToIntFunction<T> rowCount;
  private final Consumer<T> drop;
  private final Map<Object, T> kept = new ConcurrentHashMap<>();
  private final AtomicLong rowsKept = new AtomicLong();

  /** Threads may lose each other's updates, which changes only what is kept. */
  private int missesInARow;

  public Memo(ToIntFunction<T> rowCount) {
    this(rowCount, result -> {});
  }

  /** Makes one that calls {@code drop} once for each result that it does not keep, or no longer. */
  public Memo(ToIntFunction<T> rowCount, Consumer<T> drop) {
    this.rowCount = rowCount;
    this.drop = drop;
  }

  /** A key for any value. Lists and rows can be expensive to compare, so they go by identity. */
  public static Object keyOf(@Nullable Object value) {
    boolean isPlain =
        value instanceof Ref
            || value instanceof Number
            || value instanceof String
            || value instanceof Boolean
            || value instanceof Temporal;
    return value != null && isPlain ? value : new Identity(value);
  }

  public T get(Object key, Supplier<T> compute) {
    T known = kept.get(key);
    if (known != null) {
      if (missesInARow != 0) {
        missesInARow = 0;
      }
      return known;
    }
    T result = compute.get();
    int rows = rowCount.applyAsInt(result);
    int misses = ++missesInARow;
    if (misses < MISSES_BEFORE_SAMPLING
        || misses % MISSES_PER_SAMPLE == 0
        || rows > ROWS_PER_ENTRY) {
      keep(key, result, (long) ROWS_PER_ENTRY + rows);
    } else {
      drop.accept(result);
    }
    return result;
  }

  /** When it is full it starts afresh, and what is asked for often soon comes back. */
  private void keep(Object key, T result, long rows) {
    if (rowsKept.getAndAdd(rows) > MOST_ROWS + rows) {
      kept.keySet().forEach(each -> dropIfPresent(kept.remove(each)));
      rowsKept.set(rows);
    }
    dropIfPresent(kept.put(key, result));
  }

  private void dropIfPresent(@Nullable T result) {
    if (result != null) {
      drop.accept(result);
    }
  }

  private record Identity(@Nullable Object value) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity identity && identity.value == value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }
}
