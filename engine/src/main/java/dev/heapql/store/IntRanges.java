package dev.heapql.store;

import java.util.stream.IntStream;

/**
 * Arrays of consecutive ints. The JIT vectorizes a loop that adds two arrays, and not one that adds
 * its own index, so the indexes are read from a table.
 */
public final class IntRanges {
  private static final int[] INDEXES = IntStream.range(0, 1 << 12).toArray();

  private IntRanges() {}

  /** The numbers from {@code from} up to, but without, {@code to}. */
  public static int[] of(int from, int to) {
    int[] numbers = new int[to - from];
    int tabled = Math.min(numbers.length, INDEXES.length);
    for (int i = 0; i < tabled; i++) {
      numbers[i] = from + INDEXES[i];
    }
    for (int i = tabled; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return numbers;
  }

  /** Whether a quick look shows that each number is one more than the last. */
  public static boolean isSurelyRange(int[] numbers) {
    int length = numbers.length;
    if (length == 0 || length > INDEXES.length || numbers[length - 1] - numbers[0] != length - 1) {
      return false;
    }
    int first = numbers[0];
    int differences = 0;
    for (int i = 0; i < length; i++) {
      differences |= numbers[i] - INDEXES[i] - first;
    }
    return differences == 0;
  }
}
