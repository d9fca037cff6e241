package dev.heapql.query.builtin.aggregates;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;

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
    if (partials.size() > 2 || !huge.isEmpty()) {
      return exactly().doubleValue();
    }
    // One addition rounds correctly, and most small groups need no more.
    return partials.doubleStream().reduce(0, Double::sum);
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
