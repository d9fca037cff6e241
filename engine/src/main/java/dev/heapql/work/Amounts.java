package dev.heapql.work;

import java.util.List;
import java.util.Locale;

/** Numbers as they read in a sentence, the same in every locale. */
public final class Amounts {
  private static final List<String> SIZE_UNITS = List.of("KB", "MB", "GB", "TB");

  private Amounts() {}

  /** Such as {@code 312 B} or {@code 1.5 MB}, in powers of 1024. */
  public static String bytes(double bytes) {
    String text = Math.round(bytes) + " B";
    double scaled = bytes;
    for (int unit = 0; unit < SIZE_UNITS.size() && scaled >= 1024; unit++) {
      scaled /= 1024;
      text = String.format(Locale.ROOT, "%.1f %s", scaled, SIZE_UNITS.get(unit));
    }
    return text;
  }

  public static String bytes(long bytes) {
    return bytes((double) bytes);
  }

  /** Such as {@code 12,000}. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as {@code 1 entry} or {@code 1,024 entries}. */
  public static String count(long count, String singular, String plural) {
    return count(count) + " " + (count == 1 ? singular : plural);
  }
}
