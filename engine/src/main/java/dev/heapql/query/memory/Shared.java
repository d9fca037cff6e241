package dev.heapql.query.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A value in an arena of its own, which a reference count keeps open. It lets a memo drop a table
 * that other threads may still be reading.
 */
public final class Shared<T> {
  private final T value;
  private final Arena arena;

  /** Most values are too small for pages, and are left to the garbage collector. */
  private final boolean isCounted;

  private final AtomicInteger references = new AtomicInteger(1);

  /** Makes the value in a child of an arena. The caller has the first reference. */
  public Shared(Arena parent, Function<Arena, T> make) {
    this.arena = parent.child();
    this.value = make.apply(arena);
    this.isCounted = arena.holdsPages();
  }

  public T value() {
    return value;
  }

  public long bytes() {
    return arena.bytesReserved();
  }

  /** Adds a reference that ends with an arena. Fails if the last one has already gone. */
  public boolean retainUntilEndOf(Arena user) {
    if (!isCounted) {
      return true;
    }
    if (references.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      return false;
    }
    user.onClose(this::release);
    return true;
  }

  public void release() {
    if (isCounted && references.decrementAndGet() == 0) {
      arena.close();
    }
  }
}
