package dev.heapql.query.vector;

import dev.heapql.work.Job;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Values that are too large to hold a batch of, such as texts of a megabyte each. Each is computed
 * whenever it is read, so they pass through a plan one at a time.
 */
final class OnDemandVector extends Vector {
  /** The most that the values of one vector may weigh, if they are to be held. */
  private static final int MOST_WEIGHT = 1 << 16;

  private static final int CHARACTERS_PER_WEIGHT = 32;

  private final IntFunction<@Nullable Object> valueOf;

  /** For each row, the argument of {@link #valueOf}. */
  private final int[] sourceRows;

  private final int rowsThatFit;

  private OnDemandVector(IntFunction<@Nullable Object> valueOf, int[] sourceRows, int rowsThatFit) {
    this.valueOf = valueOf;
    this.sourceRows = sourceRows;
    this.rowsThatFit = rowsThatFit;
  }

  /** A plain vector of the values, unless they turn out to be too large. */
  static Vector ifTooLarge(int size, IntFunction<@Nullable Object> valueOfRow) {
    @Nullable Object[] values = new Object[size];
    long weight = 0;
    for (int row = 0; row < size; row++) {
      if (weight > MOST_WEIGHT) {
        return new OnDemandVector(valueOfRow, RowNumbers.range(0, size), row);
      }
      checkpoint(row);
      Object value = valueOfRow.apply(row);
      weight += weightOf(value);
      values[row] = value;
    }
    return of(values);
  }

  /** About as many small values as take the same room. */
  static int weightOf(@Nullable Object value) {
    return value instanceof String text ? text.length() / CHARACTERS_PER_WEIGHT : 0;
  }

  @Override
  public int size() {
    return sourceRows.length;
  }

  @Override
  public int rowsThatFit() {
    return rowsThatFit;
  }

  @Override
  public @Nullable Object get(int row) {
    Job.checkpoint();
    return sourceRows[row] == NO_ROW ? null : valueOf.apply(sourceRows[row]);
  }

  @Override
  public Vector gather(int[] rows) {
    Vector some = ifTooLarge(rows.length, i -> rows[i] == NO_ROW ? null : get(rows[i]));
    if (!(some instanceof OnDemandVector)) {
      return some;
    }
    // Straight from the function, or each slice of a slice would add a call.
    int[] sources = new int[rows.length];
    Arrays.setAll(sources, i -> rows[i] == NO_ROW ? NO_ROW : sourceRows[rows[i]]);
    return new OnDemandVector(valueOf, sources, some.rowsThatFit());
  }
}
