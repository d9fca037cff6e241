package dev.heapql.query.builtin.aggregates;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.GroupedValues;
import dev.heapql.query.memory.PagedLongs;
import dev.heapql.query.types.Decimals;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds up numbers exactly, so that the result does not depend on their order. It is a whole number
 * if the terms are whole and their sum fits in a long, and a decimal if some are decimals and none
 * is floating-point.
 */
final class SumAggregator implements Aggregator {
  /** The sum of a batch of numbers below this cannot overflow. */
  private static final long LARGEST_SAFE_TERM = 1L << 31;

  private final @Nullable CountAggregator counts;
  private final PagedLongs wholes;

  /** The terms that {@link #wholes} could not take. Most sums have none. */
  private final GroupedValues rest;

  SumAggregator(boolean mean, Arena arena) {
    this.counts = mean ? new CountAggregator(arena) : null;
    this.wholes = arena.longs();
    this.rest = new GroupedValues(arena);
  }

  @Override
  public Partial reduce(Vector values, RowGroups groups) {
    long[] sums =
        values instanceof LongVector numbers ? sumsIfSafe(numbers.values(), groups) : null;
    Partial ofSums =
        sums != null ? (numbers, count) -> merge(sums, numbers, count) : reduceAny(values, groups);
    if (counts == null) {
      return ofSums;
    }
    Partial ofCounts = counts.reduce(values, groups);
    return (groupNumbers, groupCount) -> {
      ofSums.mergeInto(groupNumbers, groupCount);
      ofCounts.mergeInto(groupNumbers, groupCount);
    };
  }

  @Override
  public Vector results(int from, int to) {
    boolean areAllWhole = counts == null && rest.size() == 0 && to <= wholes.size();
    return areAllWhole
        ? new LongVector(wholes.slice(from, to))
        : Vector.generate(to - from, i -> resultOf(from + i));
  }

  private static long @Nullable [] sumsIfSafe(long[] numbers, RowGroups groups) {
    long magnitudes = 0;
    long total = 0;
    for (long number : numbers) {
      magnitudes |= number ^ (number >> (Long.SIZE - 1));
      total += number;
    }
    if (magnitudes >= Math.max(LARGEST_SAFE_TERM, Long.MAX_VALUE / 2 / numbers.length)) {
      return null;
    }
    if (groups.count() == 1) {
      return new long[] {total};
    }
    long[] sums = new long[groups.count()];
    int[] groupOfRow = groups.groupOfRow();
    for (int row = 0; row < numbers.length; row++) {
      sums[groupOfRow[row]] += numbers[row];
    }
    return sums;
  }

  /** Each group's real numbers are condensed to a few, whose exact sum is the same. */
  private Partial reduceAny(Vector values, RowGroups groups) {
    GroupedValues.Runs runs = GroupedValues.Runs.of(values, groups);
    long[] sums = new long[groups.count()];
    List<Object> terms = new ArrayList<>();
    int[] ends = new int[groups.count()];
    for (int group = 0; group < ends.length; group++) {
      sums[group] = sumOfRun(runs, group, terms);
      ends[group] = terms.size();
    }
    GroupedValues.Runs others = new GroupedValues.Runs(Vector.of(terms.toArray()), ends);
    return (groupNumbers, groupCount) -> {
      merge(sums, groupNumbers, groupCount);
      rest.add(others, groupNumbers);
    };
  }

  private static long sumOfRun(GroupedValues.Runs runs, int group, List<Object> others) {
    long whole = 0;
    ExactSum reals = null;
    BigDecimal decimals = null;
    for (int i = runs.start(group); i < runs.ends()[group]; i++) {
      Number term = (Number) requireNonNull(runs.values().get(i));
      if (term instanceof BigDecimal decimal && Decimals.isExact(decimal)) {
        decimals = decimals == null ? decimal : decimals.add(decimal);
      } else if (!(term instanceof Long number)) {
        reals = reals == null ? new ExactSum() : reals;
        reals.add(term.doubleValue());
      } else if (overflows(whole, number)) {
        others.add(number);
      } else {
        whole += number;
      }
    }
    if (decimals != null) {
      others.add(decimals);
    }
    if (reals != null) {
      reals.forEachTerm(others::add);
    }
    return whole;
  }

  private void merge(long[] sums, int[] groupNumbers, int groupCount) {
    wholes.growTo(groupCount);
    for (int local = 0; local < sums.length; local++) {
      long before = wholes.get(groupNumbers[local]);
      if (overflows(before, sums[local])) {
        Vector term = new ConstantVector(sums[local], 1);
        rest.add(new GroupedValues.Runs(term, new int[] {1}), new int[] {groupNumbers[local]});
      } else {
        wholes.set(groupNumbers[local], before + sums[local]);
      }
    }
  }

  /** Not by addExact: once a sum is full, that would throw for every row that follows. */
  static boolean overflows(long sum, long term) {
    return term < 0 ? sum + term > sum : sum + term < sum;
  }

  private @Nullable Object resultOf(int group) {
    if (counts == null) {
      return totalOf(group);
    }
    long count = counts.countOf(group);
    return count == 0 ? null : mean(totalOf(group), count);
  }

  static Object mean(Number total, long count) {
    return total instanceof BigDecimal exact
        ? Decimals.divide(exact, BigDecimal.valueOf(count))
        : (Object) (total.doubleValue() / count);
  }

  private Number totalOf(int group) {
    long whole = group < wholes.size() ? wholes.get(group) : 0;
    if (rest.isEmpty(group)) {
      return whole;
    }
    ExactSum total = new ExactSum();
    total.add(whole);
    rest.forEach(group, term -> total.addNumber((Number) term));
    return total.total();
  }
}
