package dev.heapql;

/** Stops the queries that were given it. They throw a {@link HeapQlException} within 200 ms. */
public final class Cancellation {
  private volatile boolean requested;

  /** Makes one that has not been requested. */
  public Cancellation() {}

  /** Asks the queries to stop. May be called from any thread, and cannot be undone. */
  public void cancel() {
    requested = true;
  }

  /** Whether {@link #cancel} has been called. */
  public boolean isCancelled() {
    return requested;
  }
}
