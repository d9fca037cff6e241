package dev.heapql.query.builtin;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;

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

  private BigDecimal huge = BigDecimal.ZERO;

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
      huge = huge.add(new BigDecimal(term));
    } else {
      expand(term);
    }
  }

  void addAll(ExactSum other) {
    other.partials.forEach(this::expand);
    huge = huge.add(other.huge);
    nonFinite += other.nonFinite;
  }

  /** The sum of the finite terms. */
  BigDecimal exactly() {
    return partials.doubleStream().mapToObj(BigDecimal::new).reduce(huge, BigDecimal::add);
  }

  double rounded() {
    if (!Double.isFinite(nonFinite)) {
      return nonFinite;
    }
    if (partials.size() > 2 || huge.signum() != 0) {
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
