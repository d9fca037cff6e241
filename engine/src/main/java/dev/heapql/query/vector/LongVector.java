package dev.heapql.query.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole numbers. */
public final class LongVector extends Vector {
  private final long[] values;
  private final boolean @Nullable [] nulls;

  public LongVector(long[] values) {
    this(values, null);
  }

  /** The value of a row that is null must be 0. */
  public LongVector(long[] values, boolean @Nullable [] nulls) {
    this.values = values;
    this.nulls = nulls;
  }

  static LongVector unboxing(@Nullable Object[] boxes) {
    long[] values = new long[boxes.length];
    boolean[] nulls = null;
    for (int row = 0; row < boxes.length; row++) {
      if (boxes[row] instanceof Long number) {
        values[row] = number;
      } else {
        nulls = withNull(nulls, row, boxes.length);
      }
    }
    return new LongVector(values, nulls);
  }

  /** The numbers in a vector that is represented by whole ones, and has no null. */
  public static long @Nullable [] valuesWithoutNulls(Vector vector) {
    if (vector instanceof ConstantVector constant && constant.value() instanceof Long number) {
      long[] repeated = new long[vector.size()];
      Arrays.fill(repeated, number);
      return repeated;
    }
    return vector instanceof LongVector numbers && !numbers.hasNulls() ? numbers.values : null;
  }

  /** Marks a row in a mask of nulls, which is made for the first. */
  public static boolean[] withNull(boolean @Nullable [] nulls, int row, int size) {
    boolean[] mask = nulls == null ? new boolean[size] : nulls;
    mask[row] = true;
    return mask;
  }

  /** The numbers, with 0 for null. The caller must not change them. */
  public long[] values() {
    return values;
  }

  public boolean hasNulls() {
    return nulls != null;
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : (Object) values[row];
  }

  @Override
  public Vector gather(int[] rows) {
    long[] gathered = new long[rows.length];
    boolean[] gatheredNulls = null;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      if (row == NO_ROW || isNull(row)) {
        gatheredNulls = withNull(gatheredNulls, i, rows.length);
      } else {
        gathered[i] = values[row];
      }
    }
    return new LongVector(gathered, gatheredNulls);
  }

  /** One pass without a branch, which half the rows might mispredict. */
  @Override
  public Vector where(BooleanVector test) {
    if (nulls != null) {
      return super.where(test);
    }
    boolean[] holds = test.values();
    long[] kept = new long[test.count()];
    int end = test.endOfTrueRows();
    for (int row = 0, next = 0; row < end; row++) {
      kept[next] = values[row];
      next += holds[row] ? 1 : 0;
    }
    return new LongVector(kept);
  }

  @Override
  public boolean isKnownToHaveNoNull() {
    return nulls == null;
  }
}
