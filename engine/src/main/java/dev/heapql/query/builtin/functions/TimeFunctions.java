package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.DumpClock;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.PlainValues;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on times. Each gives null for null. */
public final class TimeFunctions {
  /** What {@code date_trunc} cuts a time down to. */
  private enum Unit {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND
  }

  private TimeFunctions() {}

  public static List<FunctionDef> all() {
    return Stream.concat(conversions().stream(), parts().stream()).toList();
  }

  private static List<FunctionDef> conversions() {
    return List.of(
        new FunctionDef(
            new Doc("now()", "The instant at which the dump was taken.", "select now() - 1h"),
            arguments -> Term.constant(Type.TIME, clock(arguments).now())),
        new FunctionDef(
            new Doc(
                "today()", "The day of the dump, in its program's time zone.", "select today()"),
            TimeFunctions::today),
        new FunctionDef(
            new Doc(
                "age(time)",
                "The duration from a time to that of the dump.",
                "select age(\"2024-01-05\") > 30days"),
            arguments -> {
              Instant now = clock(arguments).now();
              return ofTime(
                  arguments,
                  0,
                  Type.MILLISECONDS,
                  time -> Times.millisOf(Duration.between(instantOf(time, arguments), now)));
            }),
        new FunctionDef(
            new Doc(
                "to_time(time)",
                "The time that a text in ISO 8601 spells, or that is so many milliseconds after 1970. All functions on times take these.",
                "select to_time(1704450600000)"),
            arguments -> ofTime(arguments, 0, Type.TIME, PlainValues::of)),
        new FunctionDef(
            new Doc(
                "epoch_millis(time)",
                "The milliseconds from 1970 to a time.",
                "select epoch_millis(now())"),
            arguments ->
                ofTime(
                    arguments, 0, Type.NUMBER, time -> instantOf(time, arguments).toEpochMilli())),
        new FunctionDef(
            new Doc(
                "at_zone(time, zone)",
                "The local date and time in a time zone.",
                "select at_zone(now(), \"Asia/Tokyo\")"),
            TimeFunctions::atZone),
        new FunctionDef(
            new Doc("date(time)", "The day of a time.", "select date(now())"),
            arguments -> ofTime(arguments, 0, Type.TIME, time -> LocalDate.from(asShown(time)))),
        new FunctionDef(
            new Doc(
                "date_trunc(unit, time)",
                "The start of a time's YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND.",
                "select date_trunc(\"hour\", now())"),
            arguments -> {
              Unit unit = arguments.word(0, Unit.class);
              return ofTime(arguments, 1, Type.TIME, time -> truncated(asShown(time), unit))
                  .named("date_trunc", List.of(Term.constant(Type.TEXT, unit.name())));
            }));
  }

  private static List<FunctionDef> parts() {
    return List.of(
        part("year", "The year.", ChronoField.YEAR),
        part("month", "The month, from 1 to 12.", ChronoField.MONTH_OF_YEAR),
        part("day", "The day of the month.", ChronoField.DAY_OF_MONTH),
        part("day_of_week", "From 1 for Monday to 7 for Sunday.", ChronoField.DAY_OF_WEEK),
        part("hour", "The hour, from 0 to 23.", ChronoField.HOUR_OF_DAY),
        part("minute", "The minute of the hour.", ChronoField.MINUTE_OF_HOUR),
        part("second", "The second of the minute.", ChronoField.SECOND_OF_MINUTE));
  }

  private static FunctionDef part(String name, String summary, ChronoField field) {
    return new FunctionDef(
        new Doc(name + "(time)", summary, "select " + name + "(now())"),
        arguments -> ofTime(arguments, 0, Type.NUMBER, time -> asShown(time).getLong(field)));
  }

  private static Term atZone(Arguments arguments) {
    String name = arguments.constantText(1);
    ZoneId zone;
    try {
      zone = ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          arguments.span(1),
          "there is no time zone '" + name + "'",
          "Write it as in 'Europe/Lisbon', 'UTC' or '+05:30'.");
    }
    return ofTime(
        arguments, 0, Type.TIME, time -> LocalDateTime.ofInstant(instantOf(time, arguments), zone));
  }

  /** From a day up it is a date. Below, an instant stays an instant. */
  private static Object truncated(Temporal time, Unit unit) {
    return switch (unit) {
      case YEAR -> LocalDate.from(time).withDayOfYear(1);
      case QUARTER -> LocalDate.from(time).with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH -> LocalDate.from(time).withDayOfMonth(1);
      case WEEK -> LocalDate.from(time).with(DayOfWeek.MONDAY);
      case DAY -> LocalDate.from(time);
      case HOUR -> truncated(time, ChronoUnit.HOURS);
      case MINUTE -> truncated(time, ChronoUnit.MINUTES);
      case SECOND -> truncated(time, ChronoUnit.SECONDS);
    };
  }

  private static Object truncated(Temporal time, ChronoUnit unit) {
    return PlainValues.of(time.with(LocalTime.from(time).truncatedTo(unit)));
  }

  /** The time with the fields that its text has, which for an instant are those of UTC. */
  private static Temporal asShown(Temporal time) {
    if (time instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    }
    if (time instanceof YearMonth month) {
      return month.atDay(1).atStartOfDay();
    }
    return time instanceof LocalDate date ? date.atStartOfDay() : time;
  }

  private static Instant instantOf(Temporal time, Arguments arguments) {
    if (!time.isSupported(ChronoField.MONTH_OF_YEAR) && !(time instanceof Instant)) {
      throw new DateTimeException("no date");
    }
    return Times.instantOf(PlainValues.of(time), arguments.context());
  }

  private static Term today(Arguments arguments) {
    DumpClock clock = clock(arguments);
    if (arguments.snapshot().isHeapGraph()) {
      return Term.doubting(arguments.context(), ContentState.ABSENT.doubt("the time zone"));
    }
    return Term.constant(Type.TIME, LocalDate.ofInstant(clock.now(), clock.zone()));
  }

  private static DumpClock clock(Arguments arguments) {
    if (!DumpClock.hasTime(arguments.snapshot())) {
      throw new QueryError(
          ErrorCode.UNSUPPORTED_DUMP,
          arguments.span(),
          "the trace does not say when its heap graph was taken",
          "It needs a clock snapshot with the wall-clock time.");
    }
    return DumpClock.of(arguments.snapshot());
  }

  private static Term ofTime(
      Arguments arguments, int index, Type type, Function<Temporal, Object> function) {
    Span span = arguments.span(index);
    ScalarFunction read =
        new ScalarFunction.Unary(
            value -> {
              Temporal time = timeOf(value, arguments.context().values(), span);
              try {
                return time == null ? null : function.apply(time);
              } catch (DateTimeException | ArithmeticException e) {
                throw new QueryError(
                    ErrorCode.INVALID_ARGUMENT, span, "this time has no date, or is out of range");
              }
            });
    return Term.call(type, List.of(arguments.value(index)), read);
  }

  /** It keeps the zone that an object has, which its plain value would lose. */
  private static @Nullable Temporal timeOf(Object value, Values values, Span span) {
    Object content = value instanceof Ref ref ? values.types().contentOf(ref) : value;
    Object time = content instanceof Ref ? values.plain(content) : content;
    if (time == null || time instanceof Temporal) {
      return (Temporal) time;
    }
    if (time instanceof Ref lost && values.hasOrder(lost)) {
      return null;
    }
    try {
      if (time instanceof String text) {
        return Times.parse(text);
      }
      if (time instanceof Number && PlainValues.of(time) instanceof Number millis) {
        return Instant.EPOCH.plus(Times.durationOf(millis));
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          span,
          "this cannot be read as a time",
          "Write it as in '2024-01-05', '2024-01-05 10:30' or '2024-01-05T10:30:00Z'.");
    }
    throw new QueryError(
        ErrorCode.TYPE_MISMATCH,
        span,
        "a time is needed here, and this is " + values.describeType(value));
  }
}
