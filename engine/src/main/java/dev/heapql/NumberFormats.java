package dev.heapql;

import dev.heapql.work.Amounts;

/** Formats numbers as HeapQL's own tables and messages do, the same in every locale. */
public final class NumberFormats {
  private NumberFormats() {}

  /** Such as {@code 312 B} or {@code 1.5 MB}, in powers of 1024 as in queries. */
  public static String bytes(double bytes) {
    return Amounts.bytes(bytes);
  }

  /** Such as {@code 12,000}. */
  public static String count(long count) {
    return Amounts.count(count);
  }

  /** Such as {@code 0.25 ms} or, from ten seconds on, {@code 12.5 s}. */
  public static String milliseconds(double millis) {
    if (Math.abs(millis) >= 10_000) {
      return Amounts.oneDecimal(millis / 1000) + " s";
    }
    return Double.toString(Math.round(millis * 1000) / 1000.0).replaceFirst("\\.0$", "") + " ms";
  }

  /** Such as {@code 12.5%}, for a number from 0 to 100. */
  public static String percent(double percent) {
    return Amounts.oneDecimal(percent) + "%";
  }
}
