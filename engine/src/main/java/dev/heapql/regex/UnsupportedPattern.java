package dev.heapql.regex;

/** A pattern that Java accepts, but that could not be matched against every text. */
public final class UnsupportedPattern extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message names what the pattern has. */
  UnsupportedPattern(String construct) {
    super(construct);
  }
}
