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
    permits BooleanVector, BoxedVector, CodedVector, ConstantVector, LongVector, TextVector {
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
      // More often than usual, since one row may read a long text.
      Job.checkpoint((row + 1L) << 4);
      values[row] = valueOfRow.apply(row);
    }
    return of(values);
  }

  public abstract int size();

  public abstract @Nullable Object get(int row);

  public boolean isNull(int row) {
    return get(row) == null;
  }

  /** The values of some rows, in any order and with any repeats. */
  public abstract Vector gather(int[] rows);

  /** The same values, with those that are computed on demand computed now. */
  public Vector materialized() {
    return this;
  }

  /** Applies a function to each value that is not null. */
  public Vector map(Function<Object, @Nullable Object> function) {
    return generate(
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
