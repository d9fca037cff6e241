package dev.heapql.query.memory;

import static java.util.Objects.requireNonNull;

import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import java.lang.ref.Cleaner;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out the pages of one query, and counts how much of the Java heap they take. */
public final class MemoryBudget {
  /** Stands for a budget that suits the JVM at the time of the query. */
  public static final long AUTOMATIC = -1;

  /** Scratch files start at this many pages, and double up to the next. */
  private static final int FEWEST_PAGES_IN_FILE = 8;

  private static final int MOST_PAGES_IN_FILE = 256;

  private final long bytes;
  private final Supplier<Scratch> newScratch;

  // Guarded by this.

  private final ArrayDeque<Page> freeInFiles = new ArrayDeque<>();
  private final ArrayDeque<Page> neverUsed = new ArrayDeque<>();
  private @Nullable Scratch scratch;
  private Cleaner.@Nullable Cleanable closing;
  private long pagesOnHeap;
  private long pagesInFiles;
  private long mostPagesInFiles;

  /** A page of longs. Exactly one of the two is there. */
  @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
  record Page(long @Nullable [] onHeap, @Nullable MappedPage mapped) {
    /** Small enough that no collector takes a page for a humongous object. */
    static final int BITS = 15;

    static final int LONGS = 1 << BITS;
    static final long BYTES = (long) LONGS * Long.BYTES;

    Page cleared() {

      for (int i = 0; mapped != null && i < LONGS; i++) {
        mapped.set(i, 0);
      }
      return this;
    }
  }

  /** A page in a scratch file. */
  record MappedPage(LongColumn file, int start) {
    long get(int index) {
      return file.get(start + index);
    }

    void set(int index, long value) {
      file.set(start + index, value);
    }
  }

  /**
   * Closes the files of a statement whose reader left before the last row, once nothing can ask for
   * more. It is a class of its own so that only a spill starts its thread.
   */
  private static final class Abandoned {
    static final Cleaner CLEANER = Cleaner.create();

    private Abandoned() {}
  }

  public MemoryBudget(long bytes, Supplier<Scratch> newScratch) {
    this.bytes = bytes == AUTOMATIC ? automatic() : bytes;
    this.newScratch = newScratch;
  }

  /** Garbage counts as used here, which at worst makes a query spill sooner than it had to. */
  public static long automatic() {
    Runtime runtime = Runtime.getRuntime();
    long free =
        runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory()) + PagePool.bytes();
    return Math.min(runtime.maxMemory() / 4, free / 3);
  }

  long bytes() {
    return bytes;
  }

  /** The most that the query has had in scratch files at once. */
  public synchronized long spilledBytes() {
    return mostPagesInFiles * Page.BYTES;
  }

  /** Removes the scratch files, if none of their pages is in use. */
  public synchronized void trim() {

    if (scratch != null && freeInFiles.size() + neverUsed.size() == pagesInFiles) {
      freeInFiles.clear();
      neverUsed.clear();
      pagesInFiles = 0;
      requireNonNull(closing).clean();
      scratch = null;
    }
  }

  /** How long an array may grow without pages. One so short is not worth counting. */
  int longestUncounted() {
    return (int) Math.min(Page.LONGS / 2, bytes / Page.LONGS);
  }

  /** A page of zeros. They are written outside the lock. */
  Page take() {
    return choosePage().get();
  }

  synchronized void giveBack(Page page) {
    if (page.onHeap() != null) {
      pagesOnHeap--;
      PagePool.add(page.onHeap());
    } else {
      freeInFiles.push(page);
    }
  }

  private synchronized Supplier<Page> choosePage() {

    if ((pagesOnHeap + 1) * Page.BYTES <= bytes) {
      pagesOnHeap++;
      return () -> new Page(PagePool.take(), null);
    }
    if (!freeInFiles.isEmpty()) {
      return freeInFiles.pop()::cleared;
    }
    Page fresh = takeFromNewFile();
    return () -> fresh;
  }

  private Page takeFromNewFile() {
    if (neverUsed.isEmpty()) {
      if (scratch == null) {
        scratch = newScratch.get();
        closing = Abandoned.CLEANER.register(this, scratch::close);
      }
      int pages = (int) Math.max(FEWEST_PAGES_IN_FILE, Math.min(MOST_PAGES_IN_FILE, pagesInFiles));
      LongColumn file = scratch.longs(pages * Page.LONGS);
      for (int page = 0; page < pages; page++) {
        neverUsed.add(new Page(null, new MappedPage(file, page * Page.LONGS)));
      }
      pagesInFiles += pages;
      mostPagesInFiles = Math.max(mostPagesInFiles, pagesInFiles);
    }
    return neverUsed.remove();
  }
}
