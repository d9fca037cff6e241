package dev.heapql.query.vector;

import dev.heapql.store.IntRanges;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Arrays of row numbers, as {@link Vector#gather} takes them. */
public final class RowNumbers {
  private RowNumbers() {}

  /** The numbers from {@code from} up to, but without, {@code to}. */
  public static int[] range(int from, int to) {
    return IntRanges.of(from, to);
  }

  /** The elements at some indexes. */
  public static int[] pick(int[] elements, int[] indexes) {
    int[] picked = new int[indexes.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = elements[indexes[i]];
    }
    return picked;
  }

  /** The numbers below {@code size} that pass a test, in order. */
  public static int[] where(int size, IntPredicate test) {
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      // Without a branch, which half the rows might mispredict.
      rows[count] = row;
      count += test.test(row) ? 1 : 0;
    }
    return count == size ? rows : Arrays.copyOf(rows, count);
  }

  /** What puts the values of some rows back in their places, with null in the others. */
  public static int[] inverse(int[] rows, int size) {
    int[] places = new int[size];
    Arrays.fill(places, Vector.NO_ROW);
    for (int i = 0; i < rows.length; i++) {
      places[rows[i]] = i;
    }
    return places;
  }

  /**
   * Some rows, ordered by their groups. Those of one group keep their order.
   *
   * @param ends zeros, one for each group, which become where its rows end
   */
  public static int[] sortedByGroup(int[] rows, IntUnaryOperator groupOf, int[] ends) {
    for (int row : rows) {
      ends[groupOf.applyAsInt(row)]++;
    }
    for (int group = 0, start = 0; group < ends.length; group++) {
      int size = ends[group];
      ends[group] = start;
      start += size;
    }
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[ends[groupOf.applyAsInt(row)]++] = row;
    }
    return sorted;
  }
}
