package dev.heapql.cli.text;

import java.math.BigDecimal;
import java.util.List;

/** Numbers as people read them, the same in every locale. */
public final class Units {
  private static final List<String> SIZES = List.of(" KB", " MB", " GB", " TB", " PB", " EB");

  private Units() {}

  /** Such as {@code 312 B} or {@code 1.5 MB}, in powers of 1024 as in queries. */
  public static String bytes(double bytes) {
    if (Math.abs(bytes) < 1024) {
      return Math.round(bytes) + " B";
    }
    double amount = bytes / 1024;
    int unit = 0;
    while (Math.abs(amount) >= 1023.95 && unit < SIZES.size() - 1) {
      amount /= 1024;
      unit++;
    }
    return oneDecimal(amount) + SIZES.get(unit);
  }

  public static String milliseconds(double millis) {
    if (Math.abs(millis) >= 10_000) {
      return oneDecimal(millis / 1000) + " s";
    }
    return decimal(Math.round(millis * 1000) / 1000.0).replaceFirst("\\.0$", "") + " ms";
  }

  public static String percent(double percent) {
    return oneDecimal(percent) + "%";
  }

  public static String address(long address) {
    return "0x" + Long.toHexString(address);
  }

  /** The exact value, without an exponent unless it is huge or tiny. */
  public static String decimal(double value) {
    boolean javaUsesExponent = Math.abs(value) >= 1e7 && Math.abs(value) < 1e21;
    return javaUsesExponent ? BigDecimal.valueOf(value).toPlainString() : Double.toString(value);
  }

  /** Such as {@code 1 row} or {@code 12,000 rows}. */
  public static String count(long count, String noun) {
    String plural = noun.endsWith("s") ? "es" : "s";
    return number(count) + " " + noun + (count == 1 ? "" : plural);
  }

  /** Such as {@code 12,000}. */
  public static String number(long number) {
    // String.format would load the JDK's locale data, which takes longer than most queries.
    StringBuilder text = new StringBuilder().append(number);
    int firstDigit = number < 0 ? 1 : 0;
    for (int i = text.length() - 3; i > firstDigit; i -= 3) {
      text.insert(i, ',');
    }
    return text.toString();
  }

  private static String oneDecimal(double value) {
    long tenths = Math.round(Math.abs(value) * 10);
    return (value < 0 ? "-" : "") + tenths / 10 + "." + tenths % 10;
  }
}
