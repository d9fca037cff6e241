package dev.heapql.work;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A reference count for resources that must not be released under a reader, as mapped memory must
 * not. It ends once it has been closed and the last reader has left, on whichever thread comes
 * last. So closing never waits, and cannot deadlock with a reader that waits for the closer.
 */
public final class Lifetime {
  private static final int CLOSED = Integer.MIN_VALUE;

  /** The number of readers, with the sign bit set once closed. {@link #CLOSED} alone is the end. */
  private final AtomicInteger state = new AtomicInteger();

  private final List<Runnable> cleanups = new CopyOnWriteArrayList<>();
  private final Supplier<RuntimeException> ended;

  /** Makes a lifetime that throws what {@code ended} gives at a reader who comes too late. */
  public Lifetime(Supplier<RuntimeException> ended) {
    this.ended = ended;
  }

  /** Adds something to do at the end. The caller must be a reader, so that the end is to come. */
  public void atEnd(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  /**
   * Keeps the resources until {@link #release}. This succeeds after {@link #close} while other
   * readers remain, so that their helper threads can start.
   */
  public void acquire() {
    int seen;
    do {
      seen = state.get();
      if (seen == CLOSED) {
        throw ended.get();
      }
    } while (!state.compareAndSet(seen, seen + 1));
  }

  public void release() {
    if (state.decrementAndGet() == CLOSED) {
      end();
    }
  }

  public void close() {
    if (state.getAndUpdate(seen -> seen | CLOSED) == 0) {
      end();
    }
  }

  private void end() {
    cleanups.forEach(Runnable::run);
    cleanups.clear();
  }
}
