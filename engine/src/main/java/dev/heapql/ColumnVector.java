package dev.heapql;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column in a {@link RowBatch}. Rows count from 0, and one outside the batch is
 * an {@link IndexOutOfBoundsException}.
 */
public interface ColumnVector {
  /** The value in a row, as {@link Row#get(int)} gives it. */
  @Nullable Object get(int row);

  /** Whether {@link #get} would give null. */
  default boolean isNull(int row) {
    return get(row) == null;
  }

  /** Whether {@link #get} would give a {@link Long}. */
  default boolean isLong(int row) {
    return get(row) instanceof Long;
  }

  /**
   * The whole number in a row, without boxing it. As {@link Row#getLong} does, it also reads a box
   * of the dump, for which {@link #isLong} is false.
   *
   * @throws HeapQlException for any other value
   */
  default long getLong(int row) {
    if (ResultRow.plain(get(row)) instanceof Long number) {
      return number;
    }
    throw Failures.wrongCall(
        ErrorCode.TYPE_MISMATCH, "row " + row + " has no whole number, but " + get(row), "");
  }
}
