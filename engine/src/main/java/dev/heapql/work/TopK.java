package dev.heapql.work;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/**
 * Selects the first k of many items without sorting them all.
 *
 * <p>Candidates gather in a buffer of 2k, which is sorted and cut back to k whenever it is full.
 * From then on, an item that does not beat the k-th costs one comparison.
 */
public final class TopK {
  private TopK() {}

  /** The first {@code k} of the indexes below {@code count}, as a stable sort would give them. */
  public static int[] of(int count, int k, IntComparator order) {
    if (k == 0) {
      return new int[0];
    }
    int[] buffer = new int[(int) Math.min(count, 2L * k)];
    int size = 0;
    int kth = -1;
    for (int index = 0; index < count; index++) {
      Job.checkpoint(index);
      if (kth >= 0 && order.compare(index, kth) >= 0) {
        continue;
      }
      if (size == buffer.length) {
        IntArrays.mergeSort(buffer, order);
        size = k;
        kth = buffer[k - 1];
      }
      buffer[size++] = index;
    }
    IntArrays.mergeSort(buffer, 0, size, order);
    return Arrays.copyOf(buffer, Math.min(size, k));
  }
}
