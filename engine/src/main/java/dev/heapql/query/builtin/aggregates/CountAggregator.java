package dev.heapql.query.builtin.aggregates;

import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.PagedLongs;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;

/** Counts the values that are not null. */
final class CountAggregator implements Aggregator {
  private final PagedLongs counts;

  CountAggregator(Arena arena) {
    this.counts = arena.longs();
  }

  @Override
  public Partial reduce(Vector values, RowGroups groups) {
    int[] ofBatch = countsOf(values, groups);
    return (groupNumbers, groupCount) -> {
      counts.growTo(groupCount);
      for (int local = 0; local < ofBatch.length; local++) {
        counts.set(groupNumbers[local], counts.get(groupNumbers[local]) + ofBatch[local]);
      }
    };
  }

  @Override
  public Vector results(int from, int to) {
    return new LongVector(to <= counts.size() ? counts.slice(from, to) : new long[to - from]);
  }

  /** The one group of no rows has never been merged into. */
  long countOf(int group) {
    return group < counts.size() ? counts.get(group) : 0;
  }

  private static int[] countsOf(Vector values, RowGroups groups) {
    boolean hasNoNull = values.isKnownToHaveNoNull();
    if (hasNoNull && groups.count() == 1) {
      return new int[] {values.size()};
    }
    int[] counts = new int[groups.count()];
    int[] groupOfRow = groups.groupOfRow();
    for (int row = 0; row < groupOfRow.length; row++) {
      counts[groupOfRow[row]] += hasNoNull || !values.isNull(row) ? 1 : 0;
    }
    return counts;
  }
}
