package dev.heapql.gclog.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file's name, as rotation makes it: {@code gc.log.3} by HotSpot and logcat, {@code
 * gc.log.3.current} by Java 8, and {@code gc.log.3.gz} or {@code gc.log-20250131.gz} by logrotate.
 *
 * @param base the name of the log, which all of its files share
 * @param unzipped the file's name without {@code .gz}
 * @param number its number, if it has one
 */
public record RotatedName(String base, String unzipped, @Nullable Integer number) {
  /** HotSpot keeps 1,000 files at most. A longer number is more likely a process's id. */
  private static final Pattern SUFFIX =
      Pattern.compile("(?:\\.(\\d{1,3})(?:\\.current)?|-20\\d{6})$");

  private static final Pattern GZIP = Pattern.compile("\\.gz$", Pattern.CASE_INSENSITIVE);

  public static RotatedName of(String name) {
    String unzipped = GZIP.matcher(name).replaceFirst("");
    Matcher suffix = SUFFIX.matcher(unzipped);
    if (!suffix.find()) {
      return new RotatedName(unzipped, unzipped, null);
    }
    String number = suffix.group(1);
    return new RotatedName(
        unzipped.substring(0, suffix.start()),
        unzipped,
        number == null ? null : Integer.valueOf(number));
  }
}
