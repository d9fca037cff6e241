package dev.heapql.analysis.findings;

/** How much a finding should worry its reader, the worst first. */
public enum Severity {
  /** A healthy program does not look like this. */
  PROBLEM,
  /** It is worth knowing, and may be by design. */
  NOTE;

  static Severity problemIf(boolean condition) {
    return condition ? PROBLEM : NOTE;
  }
}
