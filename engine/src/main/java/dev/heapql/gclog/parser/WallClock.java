package dev.heapql.gclog.parser;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a log's dates and times of day into milliseconds since the first of them. */
final class WallClock {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(?<date>(?:\\d{4}-)?\\d\\d-\\d\\d)[ T](?<time>\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?)(?: ?(?<zone>[+-]\\d{4}))?");
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int LEAP_YEAR = 2024;
  private static final int COMMON_YEAR = 2022;
  private static final int HALF_A_YEAR = 183;

  private final Matcher matcher = TIMESTAMP.matcher("");
  private @Nullable String date;
  private long days;
  private @Nullable Double origin;

  /**
   * Gives an event the first timestamp before {@code end}.
   *
   * @return where the timestamp ends, or 0 if there is none
   */
  int stamp(GcEventBuilder event, String line, int end) {
    if (!matcher.reset(line).region(0, end).find()) {
      return 0;
    }
    event.timestamp = matcher.group();
    if (advanceToDate(matcher.group("date"))) {
      double seconds = days * SECONDS_PER_DAY + secondOfDay(matcher.group("time"));
      stamp(event, 1000 * (seconds - zoneSeconds(matcher.group("zone"))));
    }
    return matcher.end();
  }

  /** Gives an event the time since the first reading of a clock whose own origin says nothing. */
  void stamp(GcEventBuilder event, double millis) {
    if (origin == null) {
      origin = millis;
    }
    // To the microsecond: a double holds no more of the time since 1970.
    event.time = Math.rint((millis - origin) * 1000) / 1000;
    event.clock = millis;
  }

  /** Returns false for a date that does not exist. */
  private boolean advanceToDate(String next) {
    if (!next.equals(date)) {
      try {
        days = date == null ? epochDay(next) : days + daysBetween(date, next);
      } catch (DateTimeException noSuchDate) {
        return false;
      }
      date = next;
    }
    return true;
  }

  private static long epochDay(String date) {
    boolean hasYear = date.length() > "MM-DD".length();
    return (hasYear ? LocalDate.parse(date) : inYear(date, LEAP_YEAR)).toEpochDay();
  }

  private static long daysBetween(String from, String to) {
    if (Math.min(from.length(), to.length()) > "MM-DD".length()) {
      return ChronoUnit.DAYS.between(LocalDate.parse(from), LocalDate.parse(to));
    }
    // Logcat leaves out the year. Take the nearer way round, and a leap day only if it is named.
    int year = from.endsWith("02-29") || to.endsWith("02-29") ? LEAP_YEAR : COMMON_YEAR;
    LocalDate start = inYear(from, year);
    long days = ChronoUnit.DAYS.between(start, inYear(to, year));
    return Math.abs(days) <= HALF_A_YEAR
        ? days
        : days - (long) Long.signum(days) * start.lengthOfYear();
  }

  private static LocalDate inYear(String date, int year) {
    return MonthDay.parse("--" + date.substring(date.length() - "MM-DD".length())).atYear(year);
  }

  private static double secondOfDay(String time) {
    Double second = new LineScanner(time, "HH:MM:".length()).numberOf("");
    return twoDigits(time, 0) * 3600 + twoDigits(time, 3) * 60 + requireNonNull(second);
  }

  private static int zoneSeconds(@Nullable String zone) {
    if (zone == null) {
      return 0;
    }
    return (zone.startsWith("-") ? -60 : 60) * (twoDigits(zone, 1) * 60 + twoDigits(zone, 3));
  }

  private static int twoDigits(String text, int index) {
    return Integer.parseInt(text, index, index + 2, 10);
  }
}
