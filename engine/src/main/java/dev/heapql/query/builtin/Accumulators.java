package dev.heapql.query.builtin;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.plan.Accumulator;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The running state of each aggregate. */
final class Accumulators {
  private Accumulators() {}

  static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(Object value) {
      count++;
    }

    @Override
    public void merge(Accumulator later) {
      count += ((Count) later).count;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  /** A whole number if the terms are whole and their sum fits in a long. */
  static final class Sum implements Accumulator {
    private final boolean mean;
    private long count;
    private long whole;
    private boolean allWhole = true;

    /** What {@link #whole} could not take. Most sums never need it. */
    private @Nullable ExactSum rest;

    Sum(boolean mean) {
      this.mean = mean;
    }

    @Override
    public void add(Object value) {
      count++;
      if (value instanceof Long number) {
        addWhole(number);
      } else {
        rest().add(((Number) value).doubleValue());
        allWhole = false;
      }
    }

    @Override
    public void merge(Accumulator later) {
      Sum other = (Sum) later;
      count += other.count;
      allWhole &= other.allWhole;
      addWhole(other.whole);
      if (other.rest != null) {
        rest().addAll(other.rest);
      }
    }

    @Override
    public @Nullable Object result() {
      if (mean) {
        return count == 0 ? null : (Object) (total().doubleValue() / count);
      }
      return total();
    }

    private Number total() {
      if (rest == null) {
        return whole;
      }
      rest.add(whole);
      whole = 0;
      BigInteger exact = allWhole ? rest.exactly().toBigInteger() : null;
      return exact != null && exact.bitLength() < Long.SIZE
          ? (Number) exact.longValue()
          : (Number) rest.rounded();
    }

    private void addWhole(long number) {
      // Not addExact: once the sum is full, it would throw for every row that follows.
      long sum = whole + number;
      boolean overflowed = number < 0 ? sum > whole : sum < whole;
      if (overflowed) {
        rest().add(number);
      } else {
        whole = sum;
      }
    }

    private ExactSum rest() {
      if (rest == null) {
        rest = new ExactSum();
      }
      return rest;
    }
  }

  static final class Extreme implements Accumulator {
    private final int direction;
    private final Values values;
    private @Nullable Object best;
    private @Nullable Object plainBest;

    /** The direction is 1 for the greatest value, and -1 for the least. */
    Extreme(int direction, Values values) {
      this.direction = direction;
      this.values = values;
    }

    @Override
    public void add(Object value) {
      Object plain = requireNonNull(values.plain(value));
      if (plainBest == null || Integer.signum(Values.compare(plain, plainBest)) == direction) {
        best = value;
        plainBest = plain;
      }
    }

    @Override
    public void merge(Accumulator later) {
      Object theirs = later.result();
      if (theirs != null) {
        add(theirs);
      }
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }

  static final class Percentile implements Accumulator {
    private final double fraction;
    private final DoubleArrayList numbers = new DoubleArrayList();

    Percentile(double fraction) {
      this.fraction = fraction;
    }

    @Override
    public void add(Object value) {
      numbers.add(((Number) value).doubleValue());
    }

    @Override
    public void merge(Accumulator later) {
      numbers.addAll(((Percentile) later).numbers);
    }

    @Override
    public @Nullable Object result() {
      if (numbers.isEmpty()) {
        return null;
      }

      double position = fraction * (numbers.size() - 1);
      double below = Selection.nthLeast(numbers, (int) position);
      double above = Selection.nthLeast(numbers, (int) Math.ceil(position));
      return NumberFunctions.wholeIfExact(
          below + (above - below) * (position - Math.floor(position)));
    }
  }

  static final class Collected implements Accumulator {
    private final List<Object> values = new ArrayList<>();

    @Override
    public void add(Object value) {
      values.add(value);
    }

    @Override
    public void merge(Accumulator later) {
      values.addAll(((Collected) later).values);
    }

    @Override
    public Object result() {
      return values;
    }
  }

  /** Gathers objects, to be measured as a set. */
  static final class Members implements Accumulator {
    private final ToLongFunction<int[]> measure;
    private final IntArrayList ids = new IntArrayList();

    Members(ToLongFunction<int[]> measure) {
      this.measure = measure;
    }

    @Override
    public void add(Object value) {
      if (Values.id(value) != HeapObjects.NONE) {
        ids.add(Values.id(value));
      }
    }

    @Override
    public void merge(Accumulator later) {
      ids.addAll(((Members) later).ids);
    }

    @Override
    public Object result() {
      return measure.applyAsLong(ids.toIntArray());
    }

    @Override
    public boolean isDear() {
      return ids.size() > Parallel.BLOCK;
    }
  }
}
