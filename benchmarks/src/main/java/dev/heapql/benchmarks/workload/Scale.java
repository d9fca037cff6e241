package dev.heapql.benchmarks.workload;

/** How many times its standard size a workload is. */
record Scale(double factor) {
  /** A standard count at this scale: at least 1. */
  int of(int count) {
    return Math.toIntExact(Math.max(1, Math.round(count * factor)));
  }
}
