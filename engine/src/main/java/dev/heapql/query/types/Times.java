package dev.heapql.query.types;

import dev.heapql.model.values.DumpClock;
import dev.heapql.query.context.Context;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * Computes with times. As a {@linkplain Values#plain plain} value, a time is an Instant, a
 * LocalDate, a LocalDateTime or a LocalTime, and a duration is a number of milliseconds.
 */
public final class Times {
  /** For a query that mixes times and numbers. */
  public static final String HOW_TO_COMPARE =
      "A time goes in quotes, as in '2024-01-05'. to_time(x) reads milliseconds since 1970, and age(x) is the time since.";

  private static final int DIGITS_OF_MILLIS = 3;
  private static final int DIGITS_OF_NANOS = 9;

  private Times() {}

  public static boolean isTime(@Nullable Object plain) {
    return plain instanceof Instant
        || plain instanceof LocalDate
        || plain instanceof LocalDateTime
        || plain instanceof LocalTime;
  }

  /** Whether it is on the calendar, and has no zone. A date stands for its midnight. */
  static boolean isLocal(@Nullable Object plain) {
    return plain instanceof LocalDate || plain instanceof LocalDateTime;
  }

  static LocalDateTime local(Object plain) {
    return plain instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) plain;
  }

  /** A date and time at midnight equals that date. */
  static Object key(LocalDateTime time) {
    return time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time;
  }

  /**
   * A local time beside an instant is one in the program's zone. Any other value stays as it is.
   */
  public static Object beside(Object value, Object other, Context context) {
    return isLocal(value) && other instanceof Instant ? instantOf(value, context) : value;
  }

  /** The instant of an instant, or of a local time in the program's zone. */
  public static Instant instantOf(Object time, Context context) {
    return time instanceof Instant instant
        ? instant
        : local(time).atZone(zoneOf(context)).toInstant();
  }

  public static ZoneId zoneOf(Context context) {
    return context.hasDump() ? DumpClock.of(context.snapshot()).zone() : ZoneOffset.UTC;
  }

  /** A Long if it is whole, and otherwise exact. */
  public static Number millisOf(Duration duration) {
    BigDecimal millis =
        BigDecimal.valueOf(duration.getSeconds())
            .add(BigDecimal.valueOf(duration.getNano(), DIGITS_OF_NANOS))
            .movePointRight(DIGITS_OF_MILLIS);
    return Decimals.key(millis);
  }

  /**
   * The duration of so many milliseconds.
   *
   * @throws ArithmeticException if there is none
   */
  public static Duration durationOf(Number millis) {
    if (millis instanceof Long whole) {
      return Duration.ofMillis(whole);
    }
    if (!Decimals.isExact(millis)) {
      throw new ArithmeticException();
    }
    BigDecimal seconds = Decimals.of(millis).movePointLeft(DIGITS_OF_MILLIS);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Duration.ofSeconds(
        whole.longValueExact(),
        seconds.subtract(whole).movePointRight(DIGITS_OF_NANOS).longValue());
  }

  /** The milliseconds from one time to another; null if only one of them has a date. */
  public static @Nullable Number between(Object from, Object to, Context context) {
    Object start = beside(from, to, context);
    Object end = beside(to, from, context);
    if (ValueSort.of(start) != ValueSort.of(end)) {
      return null;
    }
    return millisOf(
        isLocal(start)
            ? Duration.between(local(start), local(end))
            : Duration.between((Temporal) start, (Temporal) end));
  }

  /** A date stays a date if whole days are added. */
  public static Object plus(Object time, Duration amount) {
    return time instanceof LocalDate date
        ? key(date.atStartOfDay().plus(amount))
        : ((Temporal) time).plus(amount);
  }

  /** An instant moves on the calendar of UTC. */
  public static Object plus(Object time, Period amount) {
    return time instanceof Instant instant
        ? instant.atOffset(ZoneOffset.UTC).plus(amount).toInstant()
        : ((Temporal) time).plus(amount);
  }

  /**
   * Reads a time in ISO 8601, in which a space may stand for the T. A month is its first day.
   *
   * @throws DateTimeException if it is none
   */
  public static Temporal parse(String text) {
    String iso = text.strip().replaceFirst("(?<=\\d) (?=\\d)", "T").replaceFirst(" ?UTC$", "Z");
    if (iso.matches("\\d\\d:.*")) {
      return LocalTime.parse(iso);
    }
    if (iso.matches("\\d{4}-\\d\\d")) {
      return YearMonth.parse(iso).atDay(1);
    }
    if (!iso.contains("T")) {
      return LocalDate.parse(iso);
    }
    if (iso.matches(".*:.*:.*Z")) {
      return Instant.parse(iso);
    }
    return iso.matches(".*T[\\d:.]*")
        ? LocalDateTime.parse(iso)
        : ZonedDateTime.parse(iso.replaceFirst("([+-]\\d\\d)$", "$1:00")).toInstant();
  }
}
