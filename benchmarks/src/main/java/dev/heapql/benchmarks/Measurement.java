package dev.heapql.benchmarks;

/** One run of a process. Memory is the peak seen, and is 0 where there is no {@code /proc}. */
record Measurement(double seconds, long anonymousBytes, long fileBackedBytes, long cacheBytes) {}
