package dev.heapql.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Summaries of measurements. No list may be empty. */
final class Statistics {
  private Statistics() {}

  static double median(List<Double> values) {
    return median(values, Double::doubleValue);
  }

  /** Of an even number, the greater of the middle two. */
  static <T> T median(List<T> values, ToDoubleFunction<T> key) {
    return values.stream().sorted(Comparator.comparingDouble(key)).toList().get(values.size() / 2);
  }

  static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
