package dev.heapql.benchmarks;

import java.util.List;

/** Summaries of measurements. No list may be empty. */
final class Statistics {
  private Statistics() {}

  /** Of an even number, the greater of the middle two. */
  static <T extends Comparable<T>> T median(List<T> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
