package dev.heapql.query.builtin.sources;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.function.IntToLongFunction;

/**
 * A least significant digit radix sort of ints on the Java heap, by long keys. Unlike a library's
 * sort, it can be cancelled.
 */
public final class RadixSort {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private int[] items;
  private long[] keys;
  private int[] spareItems;
  private long[] spareKeys;

  private RadixSort(int[] items, long[] keys) {
    this.items = items;
    this.keys = keys;
    this.spareItems = new int[items.length];
    this.spareKeys = new long[items.length];
  }

  /** The items in ascending order of their keys. Ties keep their order. It may reuse the array. */
  public static int[] sorted(int[] items, IntToLongFunction keyOf) {
    long[] keys = new long[items.length];
    long varyingBits = 0;
    boolean inOrder = true;
    for (int i = 0; i < keys.length; i++) {
      Job.checkpoint(i);
      // With the sign flipped, digits order negative numbers too.
      keys[i] = keyOf.applyAsLong(items[i]) ^ Long.MIN_VALUE;
      varyingBits |= keys[i] ^ keys[0];
      inOrder &= i == 0 || Long.compareUnsigned(keys[i - 1], keys[i]) <= 0;
    }
    return inOrder ? items : new RadixSort(items, keys).sortBy(varyingBits);
  }

  private int[] sortBy(long varyingBits) {
    for (int shift = Long.numberOfTrailingZeros(varyingBits);
        shift < Long.SIZE;
        shift += DIGIT_BITS) {
      if (digit(varyingBits, shift) != 0) {
        sortByDigit(shift);
      }
    }
    return items;
  }

  private void sortByDigit(int shift) {
    int[] starts = new int[DIGITS + 1];
    Parallel.sequentially(keys.length, (from, to) -> count(from, to, shift, starts));
    for (int digit = 1; digit < DIGITS; digit++) {
      starts[digit] += starts[digit - 1];
    }
    Parallel.sequentially(keys.length, (from, to) -> scatter(from, to, shift, starts));
    swapWithSpares();
  }

  private void count(int from, int to, int shift, int[] starts) {
    for (int i = from; i < to; i++) {
      starts[digit(keys[i], shift) + 1]++;
    }
  }

  private void scatter(int from, int to, int shift, int[] starts) {
    for (int i = from; i < to; i++) {
      int place = starts[digit(keys[i], shift)]++;
      spareKeys[place] = keys[i];
      spareItems[place] = items[i];
    }
  }

  private void swapWithSpares() {
    int[] sortedItems = spareItems;
    long[] sortedKeys = spareKeys;
    spareItems = items;
    spareKeys = keys;
    items = sortedItems;
    keys = sortedKeys;
  }

  private static int digit(long key, int shift) {
    return (int) (key >>> shift) & (DIGITS - 1);
  }
}
