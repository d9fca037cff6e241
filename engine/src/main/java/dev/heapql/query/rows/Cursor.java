package dev.heapql.query.rows;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that needs only one method. Its items may be null. */
public abstract class Cursor<T extends @Nullable Object> implements Iterator<T> {
  private @Nullable T item;
  private boolean ready;
  private boolean ended;

  /** Finds the next item and returns {@link #emit} of it, or returns false at the end. */
  protected abstract boolean advance();

  protected final boolean emit(@Nullable T next) {
    item = next;
    return true;
  }

  @Override
  public final boolean hasNext() {
    if (!ready && !ended) {
      ready = advance();
      ended = !ready;
    }
    return ready;
  }

  @Override
  @SuppressWarnings("NullAway") // The item is null only if T allows it.
  public final T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    ready = false;
    return item;
  }
}
