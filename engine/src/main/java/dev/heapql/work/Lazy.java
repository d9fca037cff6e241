package dev.heapql.work;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A memoized value. It is computed once, by the first thread to need it. Others wait, and can be
 * cancelled while they do. If the computation fails or is cancelled, the next to ask starts it
 * again.
 */
public final class Lazy<T> implements Supplier<T> {
  private static final int MILLIS_PER_CHECKPOINT = 20;

  private final Supplier<T> compute;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable T value;

  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public T get() {
    T known = value;
    return known != null ? known : computeOnce(compute);
  }

  /** The value. If it is yet to be computed, that is done in another way, which gives the same. */
  public T orCompute(Supplier<T> shortcut) {
    return computeOnce(shortcut);
  }

  public boolean isComputed() {
    return value != null;
  }

  private T computeOnce(Supplier<T> way) {
    acquire();
    try {
      T known = value;
      if (known == null) {
        known = way.get();
        value = known;
      }
      return known;
    } finally {
      lock.unlock();
    }
  }

  private void acquire() {
    try {
      while (!lock.tryLock() && !lock.tryLock(MILLIS_PER_CHECKPOINT, TimeUnit.MILLISECONDS)) {
        Job.checkpoint();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    }
  }
}
