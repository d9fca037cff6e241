package dev.heapql.query.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.TopK;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares rows by the plain values of their keys. Nulls come last in either direction. */
final class RowComparator {
  private final boolean[] descending;

  RowComparator(List<Boolean> descending) {
    this.descending = new boolean[descending.size()];
    for (int key = 0; key < this.descending.length; key++) {
      this.descending[key] = descending.get(key);
    }
  }

  int compare(List<Vector> keys, int row, List<Vector> otherKeys, int otherRow) {
    int order = 0;
    for (int key = 0; key < descending.length && order == 0; key++) {
      order = compare(keys.get(key), row, otherKeys.get(key), otherRow, descending[key]);
    }
    return order;
  }

  /** Some rows, in the order of their keys. Ties keep their order. */
  int[] sorted(List<Vector> keys, int[] rows) {
    int[] sorted = rows.clone();
    IntArrays.mergeSort(sorted, (a, b) -> compare(keys, a, keys, b));
    return sorted;
  }

  /**
   * The rows that come first by their keys, in the order that they have in the batch.
   *
   * @param bound the keys of one row that they must all come before, if there is one
   */
  int[] best(List<Vector> keys, int most, @Nullable List<Vector> bound) {
    int size = keys.get(0).size();
    int[] rows =
        bound == null
            ? RowNumbers.range(0, size)
            : RowNumbers.where(size, row -> compare(keys, row, bound, 0) < 0);
    if (rows.length <= 2L * most) {
      return rows;
    }
    int[] best = TopK.of(rows.length, most, (a, b) -> compare(keys, rows[a], keys, rows[b]));
    Arrays.sort(best);
    Arrays.setAll(best, i -> rows[best[i]]);
    return best;
  }

  /** The rows that their first key alone does not put after the one row of a bound. */
  int[] notAfter(Vector first, Vector bound) {
    return RowNumbers.where(first.size(), row -> compare(first, row, bound, 0, descending[0]) <= 0);
  }

  private static int compare(Vector a, int row, Vector b, int otherRow, boolean descending) {
    if (a.isNull(row) || b.isNull(otherRow)) {
      return Boolean.compare(a.isNull(row), b.isNull(otherRow));
    }
    int order =
        a instanceof LongVector x && b instanceof LongVector y
            ? Long.compare(x.values()[row], y.values()[otherRow])
            : ValueOrder.compare(requireNonNull(a.get(row)), requireNonNull(b.get(otherRow)));
    return descending ? -Integer.signum(order) : order;
  }
}
