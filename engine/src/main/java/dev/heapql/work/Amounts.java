package dev.heapql.work;

import java.util.List;

/**
 * Formats numbers for people, the same in every locale. It avoids {@code String.format}, which
 * loads the JDK's locale data: that takes longer than most queries.
 */
public final class Amounts {
  private static final List<String> SIZE_UNITS = List.of("KB", "MB", "GB", "TB", "PB", "EB");

  /** The least amount that would be rounded to 1024.0, and so belongs in the next unit. */
  private static final double NEXT_UNIT = 1023.95;

  private Amounts() {}

  /** Such as {@code 312 B} or {@code 1.5 MB}, in powers of 1024. */
  public static String bytes(double bytes) {
    if (Math.abs(bytes) < 1024) {
      return Math.round(bytes) + " B";
    }
    double amount = bytes / 1024;
    int unit = 0;
    while (Math.abs(amount) >= NEXT_UNIT && unit < SIZE_UNITS.size() - 1) {
      amount /= 1024;
      unit++;
    }
    return oneDecimal(amount) + " " + SIZE_UNITS.get(unit);
  }

  public static String bytes(long bytes) {
    return bytes((double) bytes);
  }

  /** Such as {@code 12,000}. */
  /** As in {@code " and 3.0 MB of native memory"}, to follow a size. Empty for none. */
  public static String andNative(long bytes) {
    return bytes == 0 ? "" : " and " + bytes(bytes) + " of native memory";
  }

  public static String count(long count) {
    StringBuilder text = new StringBuilder().append(count);
    int firstDigit = count < 0 ? 1 : 0;
    for (int i = text.length() - 3; i > firstDigit; i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  /** Such as {@code 1 entry} or {@code 1,024 entries}. */
  public static String count(long count, String singular, String plural) {
    return count(count) + " " + (count == 1 ? singular : plural);
  }

  /** Such as {@code 12.0}, rounded half up. */
  public static String oneDecimal(double value) {
    long tenths = Math.round(Math.abs(value) * 10);
    return (value < 0 ? "-" : "") + tenths / 10 + "." + tenths % 10;
  }
}
