package dev.heapql.query.builtin.aggregates;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.GroupedValues;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least or the greatest value. Of equal ones it is the first. Each batch gives one candidate.
 */
final class ExtremeAggregator implements Aggregator {
  private final int direction;
  private final Values values;
  private final GroupedValues candidates;

  /** The direction is 1 for the greatest value, and -1 for the least. */
  ExtremeAggregator(int direction, Values values, Arena arena) {
    this.direction = direction;
    this.values = values;
    this.candidates = new GroupedValues(arena);
  }

  @Override
  public Partial reduce(Vector column, RowGroups groups) {
    Vector plain = values.plain(column);
    int[] groupOfRow = groups.groupOfRow();
    int[] bestRows = new int[groups.count()];
    Arrays.fill(bestRows, Vector.NO_ROW);
    for (int row = 0; row < groupOfRow.length; row++) {
      int best = bestRows[groupOfRow[row]];
      if (!plain.isNull(row) && (best == Vector.NO_ROW || beats(plain, row, best))) {
        bestRows[groupOfRow[row]] = row;
      }
    }
    GroupedValues.Runs runs = GroupedValues.Runs.ofOneEach(column.gather(bestRows));
    return (groupNumbers, groupCount) -> candidates.add(runs, groupNumbers);
  }

  @Override
  public boolean needsRowOrder() {
    return true;
  }

  @Override
  public Vector results(int from, int to) {
    return Vector.generate(to - from, i -> bestOf(from + i));
  }

  private boolean beats(Vector plain, int row, int best) {
    if (plain instanceof LongVector numbers) {
      return Long.compare(numbers.values()[row], numbers.values()[best]) == direction;
    }
    return beats(plain.get(row), plain.get(best));
  }

  private boolean beats(@Nullable Object plain, @Nullable Object best) {
    return Integer.signum(ValueOrder.compare(requireNonNull(plain), requireNonNull(best)))
        == direction;
  }

  private @Nullable Object bestOf(int group) {
    @Nullable Object[] best = {null};
    candidates.forEach(
        group,
        value -> {
          if (best[0] == null || beats(values.plain(value), values.plain(best[0]))) {
            best[0] = value;
          }
        });
    return best[0];
  }
}
