package dev.heapql.query.vector;

import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Immutable, so that any thread may keep or read it.
 *
 * <p>The representation depends on the values and not on their static type, since dumps do not
 * record the types of fields. A kernel tests for the representations that it is fast on, and reads
 * any other through {@link #get}.
 */
public abstract sealed class Vector
    permits BooleanVector,
        BoxedVector,
        CodedVector,
        ConstantVector,
        LongVector,
        OnDemandVector,
        TextVector {
  /** In the argument of {@link #gather}: a row of null. */
  public static final int NO_ROW = -1;

  /** The most compact vector of these values. It may keep the array. */
  public static Vector of(@Nullable Object[] values) {
    Object first = firstNonNull(values);
    if (first instanceof Long && areAllOrNull(values, Long.class)) {
      return LongVector.unboxing(values);
    }
    if (first instanceof Ref && areAllOrNull(values, Ref.class)) {
      return CodedVector.unboxing(values);
    }
    return new BoxedVector(values);
  }

  /** A value for each of so many rows. This is the row-wise adapter for code without a kernel. */
  public static Vector generate(int size, IntFunction<@Nullable Object> valueOfRow) {
    @Nullable Object[] values = new Object[size];
    for (int row = 0; row < size; row++) {
      checkpoint(row);
      values[row] = valueOfRow.apply(row);
    }
    return of(values);
  }

  /**
   * The same for a function that may be called again for a row, later and on any thread. Values
   * that are too large to hold all at once are then computed whenever they are read.
   */
  public static Vector compute(int size, IntFunction<@Nullable Object> valueOfRow) {
    return OnDemandVector.ifTooLarge(size, valueOfRow);
  }

  /** More often than usual, since one row may read a long text. */
  static void checkpoint(int row) {
    Job.checkpoint((row + 1L) << 4);
  }

  public abstract int size();

  /** How many of the first rows can be held at once. A {@link #gather} of those holds them. */
  public int rowsThatFit() {
    return size();
  }

  /** What its long texts weigh, counted in small values. */
  public int weightOfTexts() {
    return 0;
  }

  public abstract @Nullable Object get(int row);

  public boolean isNull(int row) {
    return get(row) == null;
  }

  /** Whether a quick look shows that no row is null. */
  public boolean isKnownToHaveNoNull() {
    return false;
  }

  /** The values of some rows, in any order and with any repeats. */
  public abstract Vector gather(int[] rows);

  /** The values of the rows for which a test held. */
  public Vector where(BooleanVector test) {
    return gather(test.rowsThatAre(true));
  }

  /** The same values, with those that are computed on demand computed now, if they all fit. */
  public Vector materialized() {
    return this;
  }

  /** Applies a function to each value that is not null. */
  public Vector map(Function<Object, @Nullable Object> function) {
    return compute(
        size(),
        row -> {
          Object value = get(row);
          return value == null ? null : function.apply(value);
        });
  }

  private static @Nullable Object firstNonNull(@Nullable Object[] values) {
    for (Object value : values) {
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private static boolean areAllOrNull(@Nullable Object[] values, Class<?> type) {
    for (Object value : values) {
      if (value != null && value.getClass() != type) {
        return false;
      }
    }
    return true;
  }
}
