package dev.heapql.query.builtin.aggregates;

import dev.heapql.query.ir.RunningAggregate;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.types.Values;
import org.jspecify.annotations.Nullable;

/** The aggregates that a window can compute row by row. */
final class RunningAggregates {
  private RunningAggregates() {}

  static final class Count implements RunningAggregate {
    private long count;

    @Override
    public void add(Object value) {
      count++;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  static final class Sum implements RunningAggregate {
    private long whole;

    /** Takes over from {@link #whole} at the first term that a long cannot add. */
    private @Nullable ExactSum exact;

    @Override
    public void add(Object value) {
      if (exact == null && value instanceof Long term && !SumAggregator.overflows(whole, term)) {
        whole += term;
        return;
      }
      if (exact == null) {
        exact = new ExactSum();
        exact.add(whole);
      }
      exact.addNumber((Number) value);
    }

    @Override
    public Number result() {
      return exact == null ? (Number) whole : exact.total();
    }
  }

  static final class Mean implements RunningAggregate {
    private final Sum sum = new Sum();
    private long count;

    @Override
    public void add(Object value) {
      sum.add(value);
      count++;
    }

    @Override
    public @Nullable Object result() {
      return count == 0 ? null : SumAggregator.mean(sum.result(), count);
    }
  }

  /** The direction is 1 for the greatest value, and -1 for the least. Of equal ones, the first. */
  static final class Extreme implements RunningAggregate {
    private final int direction;
    private final Values values;
    private @Nullable Object best;
    private @Nullable Object plainBest;

    Extreme(int direction, Values values) {
      this.direction = direction;
      this.values = values;
    }

    @Override
    public void add(Object value) {
      Object plain = values.plain(value);
      if (plain != null
          && (plainBest == null
              || Integer.signum(ValueOrder.compare(plain, plainBest)) == direction)) {
        best = value;
        plainBest = plain;
      }
    }

    @Override
    public @Nullable Object result() {
      return best;
    }
  }
}
