package dev.heapql.gclog.summary;

/** Which way a run's live memory moves. */
public enum Trend {
  CLIMBING,
  STEADY,
  FALLING,
  /** The log does not show it. */
  UNKNOWN
}
