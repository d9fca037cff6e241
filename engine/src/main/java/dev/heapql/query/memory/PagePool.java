package dev.heapql.query.memory;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The pages that finished queries left, for later ones. A new page must be copied by the collector
 * into memory that is slow to touch for the first time, which can double the time of a sort. They
 * are only softly reachable, so the JVM takes them back when it needs the room.
 */
final class PagePool {
  private static SoftReference<ArrayDeque<long[]>> pages = new SoftReference<>(new ArrayDeque<>());

  private PagePool() {}

  /** A page of zeros. */
  static long[] take() {
    long[] used = poll();
    if (used == null) {
      return new long[MemoryBudget.Page.LONGS];
    }
    Arrays.fill(used, 0);
    return used;
  }

  static synchronized void add(long[] page) {
    ArrayDeque<long[]> pool = pages.get();
    if (pool == null) {
      pool = new ArrayDeque<>();
      pages = new SoftReference<>(pool);
    }
    pool.push(page);
  }

  /** How much of the Java heap is in the pool, and so is not really in use. */
  static synchronized long bytes() {
    ArrayDeque<long[]> pool = pages.get();
    return pool == null ? 0 : pool.size() * MemoryBudget.Page.BYTES;
  }

  private static synchronized long @Nullable [] poll() {
    ArrayDeque<long[]> pool = pages.get();
    return pool == null ? null : pool.poll();
  }
}
