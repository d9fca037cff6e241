package dev.heapql.query.exec.flow;

/** How much of an operator's rows its reader wants. It decides how far the work may run ahead. */
public enum Demand {
  /** All, as an aggregate or a sort does. */
  ALL,
  /** Likely all, but the reader may stop at any row. */
  STREAM,
  /** Likely few, as a limit or an {@code exists} does. */
  FEW;

  public boolean mayStopEarly() {
    return this != ALL;
  }
}
