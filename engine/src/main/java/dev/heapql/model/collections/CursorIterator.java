package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cursor as an iterator over some part of each entry. */
final class CursorIterator<T extends @Nullable Object> implements Iterator<T> {
  private final EntryCursor cursor;
  private final Function<Entry, T> part;
  private @Nullable Entry ahead;

  CursorIterator(EntryCursor cursor, Function<Entry, T> part) {
    this.cursor = cursor;
    this.part = part;
    this.ahead = cursor.next();
  }

  @Override
  public boolean hasNext() {
    return ahead != null;
  }

  @Override
  public T next() {
    Entry entry = ahead;
    if (entry == null) {
      throw new NoSuchElementException();
    }
    ahead = cursor.next();
    return part.apply(entry);
  }
}
