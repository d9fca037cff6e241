package dev.heapql.query.vector;

import org.jspecify.annotations.Nullable;

/** Any values, each a Java object. */
public final class BoxedVector extends Vector {
  private final @Nullable Object[] values;

  BoxedVector(@Nullable Object[] values) {
    this.values = values;
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public int weightOfTexts() {
    long weight = 0;
    for (Object value : values) {
      weight += OnDemandVector.weightOf(value);
    }
    return (int) Math.min(Integer.MAX_VALUE, weight);
  }

  @Override
  public @Nullable Object get(int row) {
    return values[row];
  }

  @Override
  public Vector gather(int[] rows) {
    @Nullable Object[] gathered = new Object[rows.length];
    for (int i = 0; i < rows.length; i++) {
      gathered[i] = rows[i] == NO_ROW ? null : values[rows[i]];
    }
    return new BoxedVector(gathered);
  }
}
