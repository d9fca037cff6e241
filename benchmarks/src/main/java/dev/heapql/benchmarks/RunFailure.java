package dev.heapql.benchmarks;

/** A process failed or took too long. The other cases go on. */
final class RunFailure extends Exception {
  private static final long serialVersionUID = 1;

  RunFailure(String message) {
    super(message);
  }
}
