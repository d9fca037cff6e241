package dev.heapql.cli.capture;

import java.time.Duration;

/** Tells when something that is being waited for has made no progress for too long. */
final class StallTimer {
  private final Duration limit;
  private String state = "";
  private long changed = System.nanoTime();

  StallTimer(Duration limit) {
    this.limit = limit;
  }

  /** Takes the latest state, such as a file's size, and tells whether it differs from the last. */
  boolean observe(String latest) {
    if (latest.equals(state)) {
      return false;
    }
    state = latest;
    changed = System.nanoTime();
    return true;
  }

  boolean hasExpired() {
    return System.nanoTime() - changed > limit.toNanos();
  }
}
