package dev.heapql.query.rows;

import dev.heapql.query.memory.Arena;
import java.util.Iterator;

/** A cursor with resources. It releases them after its last item, or when it is closed before. */
public abstract class ClosableCursor<T> extends Cursor<T> {
  /** Ends the reading. It may be called again, and does not throw. */
  public abstract void close();

  /** The items, which are made from an input. If that needs closing, closing them does it. */
  static <T> Iterator<T> over(Iterator<?> input, Iterator<T> items) {
    if (!(input instanceof ClosableCursor<?> closable)) {
      return items;
    }
    return new ClosableCursor<>() {
      @Override
      protected boolean advance() {
        return items.hasNext() && emit(items.next());
      }

      @Override
      public void close() {
        closable.close();
      }
    };
  }

  /** The same items. If they need closing and are not read to the end, the arena closes them. */
  public static <T> Iterator<T> endingWith(Arena owner, Iterator<T> items) {
    if (!(items instanceof ClosableCursor<T> closable)) {
      return items;
    }
    // The owner forgets a child that has ended, so a cursor for each of many rows does not pile up.
    Arena arena = owner.child();
    arena.onClose(closable::close);
    return new Cursor<>() {
      @Override
      protected boolean advance() {
        if (items.hasNext()) {
          return emit(items.next());
        }
        arena.close();
        return false;
      }
    };
  }
}
