package dev.heapql.model.values;

import dev.heapql.hprof.BasicType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Comparator;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Reads {@code Date}, {@code Calendar} and the dates of {@code java.sql}, as {@code java.time}. */
final class LegacyDateReaders {
  /** In {@code Calendar.stamp}: the field has no value. Higher stamps were set later. */
  private static final int UNSET = 0;

  private static final int COMPUTED = 1;

  private LegacyDateReaders() {}

  static Instant date(Instance date) {
    return Instant.ofEpochMilli(millisOf(date));
  }

  static Instant timestamp(Instance timestamp) {
    return date(timestamp).plusNanos(timestamp.number("nanos"));
  }

  static LocalDate sqlDate(Instance date) {
    Calendar local = inDefaultZone(date);
    int year = local.get(Calendar.YEAR);
    return LocalDate.of(
        local.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
        local.get(Calendar.MONTH) + 1,
        local.get(Calendar.DAY_OF_MONTH));
  }

  static LocalTime sqlTime(Instance time) {
    Calendar local = inDefaultZone(time);
    return LocalTime.of(
        local.get(Calendar.HOUR_OF_DAY),
        local.get(Calendar.MINUTE),
        local.get(Calendar.SECOND),
        (int) TimeUnit.MILLISECONDS.toNanos(local.get(Calendar.MILLISECOND)));
  }

  /** A calendar works out its time only when asked, so its setters may have to be replayed. */
  static Instant calendar(Instance calendar) {
    if (calendar.isTrue("isTimeSet")) {
      return Instant.ofEpochMilli(calendar.number("time"));
    }
    if (!calendar.type().name().equals("java.util.GregorianCalendar")) {
      throw UnreadableValue.misfit();
    }
    ByteBuffer fields = calendar.array("fields", BasicType.INT);
    ByteBuffer stamps = calendar.array("stamp", BasicType.INT);
    Calendar copy = new GregorianCalendar(zoneIn(calendar, "zone"));
    copy.setFirstDayOfWeek(calendar.integer("firstDayOfWeek"));
    copy.setMinimalDaysInFirstWeek(calendar.integer("minimalDaysInFirstWeek"));
    ToIntFunction<Integer> stampOf = field -> stamps.getInt(field * Integer.BYTES);
    copy.setTimeInMillis(calendar.number("time"));
    List<Integer> inOrderOfSetting =
        IntStream.range(0, Calendar.FIELD_COUNT)
            .boxed()
            .sorted(Comparator.comparingInt(stampOf))
            .toList();
    for (int field : inOrderOfSetting) {
      if (stampOf.applyAsInt(field) == UNSET) {
        copy.clear(field);
      } else if (stampOf.applyAsInt(field) != COMPUTED) {
        copy.set(field, fields.getInt(field * Integer.BYTES));
      }
    }
    return copy.toInstant();
  }

  /** After {@code setYear} and the like, {@code fastTime} is stale until the date is next read. */
  private static long millisOf(Instance date) {
    if (date.has("milliseconds")) {
      return date.number("milliseconds");
    }
    Instance fields = date.objectOrNull("cdate");
    if (fields == null || fields.isTrue("normalized")) {
      return date.number("fastTime");
    }
    Calendar local = new GregorianCalendar(zoneIn(fields, "zoneinfo"));
    local.set(
        fields.integer("year"),
        fields.integer("month") - 1,
        fields.integer("dayOfMonth"),
        fields.integer("hours"),
        fields.integer("minutes"),
        fields.integer("seconds"));
    local.set(Calendar.MILLISECOND, fields.integer("millis"));
    return local.getTimeInMillis();
  }

  /** These dates were made by a Calendar, which differs from java.time before the year 1900. */
  private static Calendar inDefaultZone(Instance date) {
    Calendar local =
        new GregorianCalendar(TimeZone.getTimeZone(DumpClock.of(date.snapshot()).zone()));
    local.setTimeInMillis(millisOf(date));
    return local;
  }

  private static TimeZone zoneIn(Instance owner, String field) {
    return TimeZone.getTimeZone(owner.object(field).string("ID"));
  }
}
