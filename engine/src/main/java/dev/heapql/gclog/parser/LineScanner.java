package dev.heapql.gclog.parser;

import org.jspecify.annotations.Nullable;

/**
 * A position in a line. Each read returns null without advancing unless the next token is complete,
 * with its unit. So a truncated line loses figures, but never gives a wrong one.
 */
final class LineScanner {
  private static final String SIZE_PREFIXES = "KMGT";
  private static final double NANOS_PER_MILLI = 1e6;

  private final String text;
  private int position;

  LineScanner(String text, int position) {
    this.text = text;
    this.position = position;
  }

  /** Drops the noise of binary fractions, so that 0.1 ms and 0.2 ms make 0.3 ms. */
  static double toNanosecond(double millis) {
    return Math.rint(millis * NANOS_PER_MILLI) / NANOS_PER_MILLI;
  }

  int position() {
    return position;
  }

  boolean accept(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }

  /** Moves past the next occurrence of {@code expected}, if there is one. */
  boolean skipPast(String expected) {
    int index = text.indexOf(expected, position);
    position = index < 0 ? position : index + expected.length();
    return index >= 0;
  }

  /** A whole number and the words that follow it. */
  @Nullable Long countOf(String suffix) {
    Double count = numberOf(suffix);
    return count == null ? null : count.longValue();
  }

  /** A number and the words that follow it. */
  @Nullable Double numberOf(String suffix) {
    int start = position;
    double number = number();
    if (position > start && accept(suffix)) {
      return number;
    }
    position = start;
    return null;
  }

  /** Bytes, from {@code 440B}, {@code 2049K}, {@code 7MB} or {@code 24.0M}. */
  @Nullable Long size() {
    int start = position;
    double number = number();
    if (position > start) {
      int power = SIZE_PREFIXES.indexOf(peek(0)) + 1;
      position += power > 0 ? 1 : 0;
      if (accept("B") || power > 0) {
        return Math.round(Math.scalb(number, 10 * power));
      }
    }
    position = start;
    return null;
  }

  /** Milliseconds, from {@code 801us}, {@code 2ms}, {@code 1.298s} or {@code 0.009 secs}. */
  @Nullable Double millis() {
    int start = position;
    double number = number();
    double unit = position > start ? timeUnit() : 0;
    if (unit == 0) {
      position = start;
      return null;
    }
    return toNanosecond(number * unit);
  }

  /** What the next parentheses hold, inner ones included, as in {@code (System.gc())}. */
  @Nullable String parenthesized() {
    int open = position + (peek(0) == ' ' ? 1 : 0);
    if (!text.startsWith("(", open)) {
      return null;
    }
    int depth = 0;
    for (int index = open; index < text.length(); index++) {
      if (text.charAt(index) == '(') {
        depth++;
      } else if (text.charAt(index) == ')' && --depth == 0) {
        position = index + 1;
        return text.substring(open + 1, index);
      }
    }
    return null;
  }

  private double timeUnit() {
    if (accept("ms") || accept(" ms")) {
      return 1;
    }
    if (accept("us")) {
      return 1e-3;
    }
    if (accept("ns")) {
      return 1e-6;
    }
    return accept("s") || accept(" secs") ? 1e3 : 0;
  }

  /** HotSpot writes a decimal comma in the locales that have one. */
  private double number() {
    int start = position;
    double digits = appendDigits(0);
    if (position > start && (peek(0) == '.' || peek(0) == ',') && isDigit(peek(1))) {
      int fraction = ++position;
      return appendDigits(digits) / Math.pow(10, position - fraction);
    }
    return digits;
  }

  private double appendDigits(double leading) {
    double value = leading;
    while (isDigit(peek(0))) {
      value = value * 10 + (text.charAt(position++) - '0');
    }
    return value;
  }

  private char peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : '\n';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
