package dev.heapql.query.memory;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.memory.MemoryBudget.MappedPage;
import dev.heapql.query.memory.MemoryBudget.Page;
import dev.heapql.work.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing {@code long[]} in pages of a {@link MemoryBudget}. One thread at a time may grow it.
 * While none does, any number may read it, or write to different elements.
 */
public final class PagedLongs {
  private static final int MASK = Page.LONGS - 1;
  private static final int FIRST_CAPACITY = 8;
  private static final int FEW_TO_COPY = 16;
  private static final long[][] NO_PAGES = {};
  private static final MappedPage[] NO_MAPPED_PAGES = {};

  private final Arena arena;

  // By page, one of the two has an entry. While the array is short, its only page is short too.
  private long[] @Nullable [] onHeap = NO_PAGES;
  private MappedPage[] mapped = NO_MAPPED_PAGES;

  private int pageCount;
  private long capacity;
  private long size;
  private @Nullable Runnable inArena;

  PagedLongs(Arena arena) {
    this.arena = arena;
  }

  public long size() {
    return size;
  }

  public long get(long index) {
    int page = (int) (index >>> Page.BITS);
    long[] longs = onHeap[page];
    return longs != null ? longs[(int) index & MASK] : mapped[page].get((int) index & MASK);
  }

  public void set(long index, long value) {
    int page = (int) (index >>> Page.BITS);
    long[] longs = onHeap[page];
    if (longs != null) {
      longs[(int) index & MASK] = value;
    } else {
      mapped[page].set((int) index & MASK, value);
    }
  }

  public void add(long value) {
    if (size == capacity) {
      reserve(size + 1);
    }
    set(size++, value);
  }

  /** Appends a stretch of an array. */
  public void addAll(long[] values, int from, int to) {
    long index = size;
    growTo(size + to - from);
    for (int next = from; next < to; ) {
      long[] page = onHeap[(int) (index >>> Page.BITS)];
      int count = Math.min(to - next, Page.LONGS - ((int) index & MASK));
      if (page != null && count > FEW_TO_COPY) {
        System.arraycopy(values, next, page, (int) index & MASK, count);
        next += count;
        index += count;
      } else {
        set(index++, values[next++]);
      }
    }
  }

  /** A copy of the elements from {@code from} up to, but without, {@code to}. */
  public long[] slice(int from, int to) {
    long[] values = new long[to - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = get((long) from + i);
    }
    return values;
  }

  /** Appends zeros, if there are fewer elements than this. */
  public void growTo(long least) {
    if (least > capacity) {
      reserve(least);
    }
    size = Math.max(size, least);
  }

  /** Empties the array, and gives its pages back before its arena ends. */
  public void release() {
    for (int page = 0; page < pageCount; page++) {
      arena.budget().giveBack(new Page(onHeap[page], mapped[page]));
    }
    if (inArena != null) {
      arena.forget(inArena);
    }
    inArena = null;
    onHeap = NO_PAGES;
    mapped = NO_MAPPED_PAGES;
    pageCount = 0;
    capacity = 0;
    size = 0;
  }

  private void reserve(long least) {
    if (pageCount > 0) {
      addPages(least);
      return;
    }
    long[] before = capacity == 0 ? new long[0] : requireNonNull(onHeap[0]);
    long doubled = Math.max(least, Math.max(FIRST_CAPACITY, 2 * capacity));
    if (doubled <= arena.budget().longestUncounted()) {
      onHeap = new long[][] {Arrays.copyOf(before, (int) doubled)};
      arena.countReserved(doubled - capacity);
      capacity = doubled;
      return;
    }
    inArena = this::release;
    arena.onClose(inArena);
    onHeap = NO_PAGES;
    capacity = 0;
    addPages(least);
    for (int i = 0; i < size; i++) {
      set(i, before[i]);
    }
  }

  private void addPages(long least) {
    while (capacity < least) {
      Job.checkpoint();
      if (pageCount == onHeap.length) {
        onHeap = Arrays.copyOf(onHeap, 2 * pageCount + 1);
        mapped = Arrays.copyOf(mapped, onHeap.length);
      }
      Page page = arena.budget().take();
      onHeap[pageCount] = page.onHeap();
      if (page.mapped() != null) {
        mapped[pageCount] = page.mapped();
      }
      pageCount++;
      capacity += Page.LONGS;
      arena.countReserved(Page.LONGS);
    }
  }
}
