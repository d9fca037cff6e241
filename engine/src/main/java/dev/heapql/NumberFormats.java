package dev.heapql;

import dev.heapql.work.Amounts;
import java.util.concurrent.TimeUnit;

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

  /** Such as {@code 0.25 ms} or, from ten seconds on, {@code 12.5 s}; then hours, then days. */
  public static String milliseconds(double millis) {
    double hours = millis / TimeUnit.HOURS.toMillis(1);
    if (Math.abs(hours) >= 48) {
      return Amounts.oneDecimal(hours / 24) + " days";
    }
    if (Math.abs(hours) >= 1) {
      return Amounts.oneDecimal(hours) + " h";
    }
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
