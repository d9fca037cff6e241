package dev.heapql.query.vector;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value for all rows. */
public final class ConstantVector extends Vector {
  private final @Nullable Object value;
  private final int size;

  public ConstantVector(@Nullable Object value, int size) {
    this.value = value;
    this.size = size;
  }

  public @Nullable Object value() {
    return value;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object get(int row) {
    return value;
  }

  @Override
  public Vector gather(int[] rows) {
    for (int row : rows) {
      if (row == NO_ROW) {
        return generate(rows.length, i -> rows[i] == NO_ROW ? null : value);
      }
    }
    return new ConstantVector(value, rows.length);
  }

  @Override
  public Vector map(Function<Object, @Nullable Object> function) {
    return value == null || size == 0 ? this : new ConstantVector(function.apply(value), size);
  }

  @Override
  public boolean isKnownToHaveNoNull() {
    return value != null;
  }
}
