package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The addresses of a dump's objects, as a paged bitmap that several threads fill. */
final class AddressSet {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int WORDS_PER_PAGE = (1 << AddressMap.PAGE_BITS) / Long.SIZE;

  /** As many as an {@link AddressMap} can index: 512 GB of address space, at 8-byte alignment. */
  private static final int MAX_PAGES = Integer.MAX_VALUE / (2 * WORDS_PER_PAGE);

  private final Map<Long, long[]> pages = new ConcurrentHashMap<>();
  private final int alignmentBits;
  private final long mostPages;

  AddressSet(int alignmentBits) {
    this.alignmentBits = alignmentBits;
    this.mostPages =
        Math.min(MAX_PAGES, Runtime.getRuntime().maxMemory() / 2 / (WORDS_PER_PAGE * Long.BYTES));
  }

  long[] pageNumbers() {
    return pages.keySet().stream().mapToLong(Long::longValue).sorted().toArray();
  }

  long[] page(long number) {
    long[] page = pages.get(number);
    if (page == null && pages.size() >= mostPages) {
      throw new InputError(
          ErrorCode.OUT_OF_MEMORY,
          "the dump's objects are spread over more addresses than fit in memory; it is damaged, or needs a larger Java heap");
    }
    return page != null ? page : pages.computeIfAbsent(number, absent -> new long[WORDS_PER_PAGE]);
  }

  /**
   * One thread's writer. Addresses mostly arrive in order, so it buffers a word and publishes it
   * with one atomic OR.
   */
  final class Writer {
    private static final int RECENT_PAGES = 1 << 10;

    private final long[] recentNumbers = new long[RECENT_PAGES];
    private final long[] @Nullable [] recentPages = new long[RECENT_PAGES][];
    private long wordNumber;
    private long bits;

    void add(long address) {
      long slot = address >>> alignmentBits;
      if (slot >>> 6 != wordNumber) {
        flush();
        wordNumber = slot >>> 6;
      }
      bits |= 1L << slot;
    }

    void flush() {
      if (bits != 0) {
        long[] page = recentPage(wordNumber / WORDS_PER_PAGE);
        long unused = (long) WORD.getAndBitwiseOr(page, (int) (wordNumber % WORDS_PER_PAGE), bits);
        bits = 0;
      }
    }

    private long[] recentPage(long number) {
      int place = (int) (number % RECENT_PAGES);
      long[] page = recentPages[place];
      if (page == null || recentNumbers[place] != number) {
        page = page(number);
        recentPages[place] = page;
        recentNumbers[place] = number;
      }
      return page;
    }
  }
}
