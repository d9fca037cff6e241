package dev.heapql.benchmarks;

/**
 * One run of a process.
 *
 * @param checksum of what it printed
 * @param profile empty unless the run was sampled
 */
record Measurement(
    double seconds, Memory memory, long cacheBytes, long checksum, PassTimes profile) {
  /** The resident peaks that were seen. They are 0 where there is no {@code /proc}. */
  record Memory(long anonymousBytes, long fileBackedBytes) {
    static final Memory UNKNOWN = new Memory(0, 0);
  }
}
