package dev.heapql.query.vector;

/** The outcomes of a test, none of which is null. */
public final class BooleanVector extends Vector {
  private final boolean[] values;

  /** Computed on first use. Threads that race write the same. */
  private int count = -1;

  public BooleanVector(boolean[] values) {
    this.values = values;
  }

  /** For a kernel that has counted the true rows as it went. */
  public BooleanVector(boolean[] values, int count) {
    this.values = values;
    this.count = count;
  }

  /** The caller must not change them. */
  public boolean[] values() {
    return values;
  }

  /** The rows that have this outcome, in order. */
  public int[] rowsThatAre(boolean wanted) {
    int[] rows = new int[wanted ? count() : values.length - count()];
    for (int row = 0, next = 0; next < rows.length; row++) {
      // Without a branch, which half the rows might mispredict.
      rows[next] = row;
      next += values[row] == wanted ? 1 : 0;
    }
    return rows;
  }

  /** The row after the last true one. A loop up to it has a fixed count, so the JIT unrolls it. */
  int endOfTrueRows() {
    int end = count() == 0 ? 0 : values.length;
    while (end > 0 && !values[end - 1]) {
      end--;
    }
    return end;
  }

  /** The number of rows that are true. */
  public int count() {
    if (count < 0) {
      int sum = 0;
      for (boolean value : values) {
        sum += value ? 1 : 0;
      }
      count = sum;
    }
    return count;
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
