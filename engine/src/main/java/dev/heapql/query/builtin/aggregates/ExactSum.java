package dev.heapql.query.builtin.aggregates;

import dev.heapql.query.types.Decimals;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A sum that is rounded only once, at the end. So it does not depend on the order of its terms, nor
 * on how threads shared them.
 */
final class ExactSum {
  /** No number of smaller terms that fits in a long can overflow a double. */
  private static final double HUGE = 0x1p950;

  private static final long LOW_BITS = 0xFFFF_FFFFL;

  /** Shewchuk's expansion: doubles whose bits do not overlap, the least first. */
  private final DoubleArrayList partials = new DoubleArrayList(2);

  private final DoubleArrayList huge = new DoubleArrayList(0);

  /** The sum of the infinities and NaNs. */
  private double nonFinite;

  private boolean hasReals;

  private @Nullable BigDecimal decimals;

  void addNumber(Number term) {
    if (term instanceof Long whole) {
      add(whole.longValue());
    } else if (term instanceof BigDecimal decimal && Decimals.isExact(decimal)) {
      decimals = decimals == null ? decimal : decimals.add(decimal);
    } else {
      add(term.doubleValue());
      hasReals = true;
    }
  }

  void add(long term) {
    // Each half fits a double exactly.
    add((double) (term & ~LOW_BITS));
    add((double) (term & LOW_BITS));
  }

  void add(double term) {
    if (!Double.isFinite(term)) {
      nonFinite += term;
    } else if (Math.abs(term) > HUGE) {
      huge.add(term);
    } else {
      expand(term);
    }
  }

  /** A few doubles whose exact sum is the same. There is at least one. */
  void forEachTerm(DoubleConsumer action) {
    partials.forEach(action);
    huge.forEach(action);
    action.accept(nonFinite);
  }

  /** The sum of the finite terms. */
  BigDecimal exactly() {
    return DoubleStream.concat(partials.doubleStream(), huge.doubleStream())
        .mapToObj(BigDecimal::new)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  double rounded() {
    if (!Double.isFinite(nonFinite)) {
      return nonFinite;
    }
    return huge.isEmpty() ? roundedPartials() : exactly().doubleValue();
  }

  /**
   * The sum: a Long if it fits, and {@link #addNumber} was given nothing but Longs. With decimals
   * among those, it is a decimal.
   */
  Number total() {
    double rounded = rounded();
    if (decimals != null && Double.isFinite(nonFinite)) {
      BigDecimal all = Decimals.written(decimals.add(exactly()));
      return hasReals ? (Number) all.doubleValue() : all;
    }
    if (hasReals || Math.abs(rounded) > 0x1p63) {
      return rounded;
    }
    BigInteger exact = exactly().toBigInteger();
    return exact.bitLength() < Long.SIZE ? (Number) exact.longValue() : (Number) rounded;
  }

  /** Adds from the largest down until a sum is inexact. The rest can only break a tie. */
  private double roundedPartials() {
    double sum = 0;
    double error = 0;
    int rest = partials.size();
    while (rest > 0 && error == 0) {
      double partial = partials.getDouble(--rest);
      double before = sum;
      sum += partial;
      error = partial - (sum - before);
    }
    boolean leansAway = rest > 0 && Math.signum(partials.getDouble(rest - 1)) == Math.signum(error);
    double away = sum + 2 * error;
    boolean wasTie = away - sum == 2 * error;
    return leansAway && wasTie ? away : sum;
  }

  private void expand(double term) {
    double carried = term;
    int kept = 0;
    for (int i = 0; i < partials.size(); i++) {
      double partial = partials.getDouble(i);
      double sum = carried + partial;
      double ofPartial = sum - carried;
      double roundingError = (carried - (sum - ofPartial)) + (partial - ofPartial);
      if (roundingError != 0) {
        partials.set(kept++, roundingError);
      }
      carried = sum;
    }
    partials.size(kept);
    partials.add(carried);
  }
}
