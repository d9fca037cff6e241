package dev.heapql.store;

/**
 * The bucket offsets of a stable counting sort. The caller owns the loops and the column of items:
 * it {@linkplain #count counts} each item's key, calls {@link #computeOffsets}, and then stores
 * each item at the {@link #nextSlot} of its key. Threads may count or store at once, for different
 * keys.
 *
 * <p>The result is in compressed sparse rows: the items of key k are at {@code starts[k] ..
 * starts[k + 1]}. No second column of cursors is needed, as each step works one element lower:
 *
 * <pre>
 * after counting     starts[k + 2] is the number of items with key k
 * after the offsets  starts[k + 1] is where they start, and serves as their cursor
 * after storing      starts[k + 1] is where they end, and so starts[k] is where they start
 * </pre>
 */
public final class CountingSort {
  private final IntColumn starts;

  /** Wraps a column of {@link #columnLength} elements, zeroed or filled by an earlier sort. */
  public CountingSort(IntColumn starts) {
    this.starts = starts;
  }

  /** For the keys from 0 up to, but without, {@code keys}. */
  public static int columnLength(int keys) {
    return keys + 2;
  }

  public void count(int key, int items) {
    starts.getAndAdd(key + 2, items);
  }

  /** Turns the counts into their prefix sums, and returns the number of items. */
  public int computeOffsets() {
    for (int i = 1; i < starts.length(); i++) {
      starts.getAndAdd(i, starts.get(i - 1));
    }
    return starts.get(starts.length() - 1);
  }

  /** Where to store the next item of a key. */
  public int nextSlot(int key) {
    return starts.getAndAdd(key + 1, 1);
  }

  /** Where the items of a key start, once all items are stored. */
  public int start(int key) {
    return starts.get(key);
  }

  public int end(int key) {
    return starts.get(key + 1);
  }
}
