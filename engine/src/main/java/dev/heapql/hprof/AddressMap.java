package dev.heapql.hprof;

import dev.heapql.store.LongColumn;
import dev.heapql.store.LongTable;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;

/**
 * Numbers objects densely in the order of their addresses.
 *
 * <p>It is a rank-indexed bitmap of the address space, in pages since that space has huge gaps.
 * Each element holds 32 bits of it beside the number of objects before them, so a lookup is one
 * cache miss.
 *
 * <p>An address shifted right by the alignment is a slot. A page has 8,192 slots, and the pages
 * that have objects are stored in ascending order.
 *
 * <pre>
 * scanning.pages  long[]             a LongTable: page number to 1 + index of its first word
 * scanning.words  long[256 * pages]  pair(objects before this word, 32 bits of the bitmap)
 * </pre>
 */
public final class AddressMap {
  public static final int ABSENT = -1;

  static final int PAGE_BITS = 13;
  private static final int WORD_BITS = 5;
  private static final int WORDS_PER_PAGE = 1 << (PAGE_BITS - WORD_BITS);

  /** From a page's number to one more than the index of its first word. */
  private final LongTable pages;

  private final LongColumn words;
  private final int alignmentBits;
  private final int size;

  AddressMap(LongColumn pages, LongColumn words, int alignmentBits) {
    this.pages = new LongTable(pages);
    this.words = words;
    this.alignmentBits = alignmentBits;
    long last = words.length() == 0 ? 0 : words.get(words.length() - 1);
    this.size = LongColumn.high(last) + Integer.bitCount(LongColumn.low(last));
  }

  AddressMap(Stage stage, int alignmentBits) {
    this(stage.longs("pages"), stage.longs("words"), alignmentBits);
  }

  public int size() {
    return size;
  }

  /** The number of the object at an address, or {@link #ABSENT}. */
  public int idOf(long address) {
    int index = wordIndexOf(address);
    return index == ABSENT ? ABSENT : idIn(words.get(index), address);
  }

  /**
   * The same for the first so many of some addresses. A few lie far away and miss the cache, and
   * only in a loop that does nothing else does the CPU get to the next such before one has arrived.
   *
   * @param room as long as the others
   */
  public void idsOf(long[] addresses, int count, int[] ids, long[] room) {
    findWords(addresses, count, ids);
    words.gather(ids, count, room);
    findIds(addresses, count, room, ids);
  }

  private void findWords(long[] addresses, int count, int[] indexes) {
    for (int i = 0; i < count; i++) {
      indexes[i] = wordIndexOf(addresses[i]);
    }
  }

  private void findIds(long[] addresses, int count, long[] found, int[] ids) {
    for (int i = 0; i < count; i++) {
      ids[i] = idIn(found[i], addresses[i]);
    }
  }

  private int wordIndexOf(long address) {
    long slot = address >>> alignmentBits;
    long page = pages.get(slot >>> PAGE_BITS);
    return page == LongTable.ABSENT || slot << alignmentBits != address
        ? ABSENT
        : (int) page - 1 + ((int) (slot >>> WORD_BITS) & (WORDS_PER_PAGE - 1));
  }

  private int idIn(long word, long address) {
    int bit = 1 << (address >>> alignmentBits);
    int bits = LongColumn.low(word);
    return (bits & bit) == 0 ? ABSENT : LongColumn.high(word) + Integer.bitCount(bits & (bit - 1));
  }

  static void write(AddressSet addresses, StageWriter stage) {
    long[] numbers = addresses.pageNumbers();
    LongTable pages = new LongTable(stage.longs("pages", LongTable.columnLength(numbers.length)));
    LongColumn words = stage.longs("words", numbers.length * WORDS_PER_PAGE);
    int word = 0;
    int before = 0;
    for (long number : numbers) {
      pages.put(number, word + 1L);
      Job.checkpoint(word);
      for (long bits : addresses.page(number)) {
        words.set(word++, LongColumn.pair(before, LongColumn.low(bits)));
        words.set(
            word++,
            LongColumn.pair(
                before + Integer.bitCount(LongColumn.low(bits)), LongColumn.high(bits)));
        before += Long.bitCount(bits);
      }
    }
  }
}
