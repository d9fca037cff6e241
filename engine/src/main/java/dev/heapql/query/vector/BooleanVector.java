package dev.heapql.query.vector;

import java.util.Arrays;

/** The outcomes of a test, none of which is null. */
public final class BooleanVector extends Vector {
  private final boolean[] values;

  public BooleanVector(boolean[] values) {
    this.values = values;
  }

  /** The caller must not change them. */
  public boolean[] values() {
    return values;
  }

  /** The rows that have this outcome, in order. */
  public int[] rowsThatAre(boolean wanted) {
    int[] rows = new int[values.length];
    int count = 0;
    for (int row = 0; row < values.length; row++) {
      // Without a branch, which half the rows might mispredict.
      rows[count] = row;
      count += values[row] == wanted ? 1 : 0;
    }
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  public BooleanVector negated() {
    boolean[] negated = new boolean[values.length];
    for (int row = 0; row < values.length; row++) {
      negated[row] = !values[row];
    }
    return new BooleanVector(negated);
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public Object get(int row) {
    return values[row];
  }

  @Override
  public Vector gather(int[] rows) {
    return generate(rows.length, i -> rows[i] == NO_ROW ? null : get(rows[i]));
  }
}
