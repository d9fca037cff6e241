package dev.heapql.model.values;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.concurrent.TimeUnit;

/** Reads {@code java.time}, whose fields have been the same since Java 8. */
final class TimeReaders {
  private TimeReaders() {}

  static Instant instant(Instance instant) {
    return Instant.ofEpochSecond(instant.number("seconds"), instant.number("nanos"));
  }

  static Duration duration(Instance duration) {
    return Duration.ofSeconds(duration.number("seconds"), duration.number("nanos"));
  }

  static Period period(Instance period) {
    return Period.of(period.integer("years"), period.integer("months"), period.integer("days"));
  }

  static LocalDate date(Instance date) {
    return LocalDate.of(date.integer("year"), date.integer("month"), date.integer("day"));
  }

  static LocalTime time(Instance time) {
    return LocalTime.of(
        time.integer("hour"), time.integer("minute"), time.integer("second"), time.integer("nano"));
  }

  static LocalDateTime dateTime(Instance both) {
    return LocalDateTime.of(date(both.object("date")), time(both.object("time")));
  }

  static OffsetDateTime offsetDateTime(Instance time) {
    return OffsetDateTime.of(dateTime(time.object("dateTime")), offsetOf(time));
  }

  static OffsetTime offsetTime(Instance time) {
    return OffsetTime.of(time(time.object("time")), offsetOf(time));
  }

  /** The dump's offset decides, as its JVM may have known other zones and rules than this one. */
  static Temporal zonedDateTime(Instance time) {
    OffsetDateTime fixed = offsetDateTime(time);
    String zone = time.object("zone").string("id");
    try {
      return ZonedDateTime.ofStrict(fixed.toLocalDateTime(), fixed.getOffset(), ZoneId.of(zone));
    } catch (DateTimeException unknownHere) {
      return fixed;
    }
  }

  static YearMonth yearMonth(Instance month) {
    return YearMonth.of(month.integer("year"), month.integer("month"));
  }

  static MonthDay monthDay(Instance day) {
    return MonthDay.of(day.integer("month"), day.integer("day"));
  }

  static Instant fileTime(Instance time) {
    if (time.objectOrNull("unit") == null) {
      return instant(time.object("instant"));
    }
    ChronoUnit unit = TimeUnit.valueOf(time.string("unit")).toChronoUnit();
    return Instant.EPOCH.plus(time.number("value"), unit);
  }

  private static ZoneOffset offsetOf(Instance time) {
    return ZoneOffset.ofTotalSeconds(time.object("offset").integer("totalSeconds"));
  }
}
