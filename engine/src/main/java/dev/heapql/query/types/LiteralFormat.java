package dev.heapql.query.types;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.values.Composite;
import dev.heapql.model.values.NetworkAddress;
import dev.heapql.query.context.Context;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a text in a query is read as a value of some type, as {@code '2024-01-05'} is as a date. */
enum LiteralFormat {
  NUMBER("number", "19.99"),
  DURATION("duration", "PT1M30S"),
  PERIOD("period", "P1Y2M"),
  INSTANT("time", "2024-01-05T10:30:00Z"),
  LOCAL("date", "2024-01-05' or '2024-01-05 10:30"),
  TIME_OF_DAY("time of day", "10:30:00"),
  OFFSET_TIME("time with an offset", "10:30+01:00"),
  MONTH_DAY("day of the year", "--12-24"),
  UNIQUE_ID("UUID", "123e4567-e89b-12d3-a456-426614174000"),
  IP_ADDRESS("IP address", "10.0.0.1"),
  SOCKET_ADDRESS("socket address", "10.0.0.1:8080"),
  CONDITION("condition", "true"),
  LOCALE("locale", "en_US"),
  CHARSET("charset", "UTF-8"),
  CURRENCY("currency", "EUR"),
  RESOURCE("URI", "https://example.org/a%20b"),
  TEXT("text", ""),

  /** For tuples and records, which equal only the text that they print as. */
  NONE("", "");

  private final String noun;
  private final String example;

  LiteralFormat(String noun, String example) {
    this.noun = noun;
    this.example = example;
  }

  /** That of what {@link ValueTypes#contentOf} gave for an object of a class, or of a result. */
  static LiteralFormat of(Object content, @Nullable HeapClass type) {
    if (content instanceof Duration) {
      return DURATION;
    }
    if (content instanceof MonthDay) {
      return MONTH_DAY;
    }
    Object plain = PlainValues.of(content);
    return switch (ValueSort.of(plain)) {
      case NUMBER -> NUMBER;
      case CONDITION -> CONDITION;
      case INSTANT -> INSTANT;
      case LOCAL_TIME -> LOCAL;
      case TIME_OF_DAY -> TIME_OF_DAY;
      case UNIQUE_ID -> UNIQUE_ID;
      case TEXT -> type == null ? TEXT : ofText(type);
      default -> plain instanceof Composite composite ? of(composite.kind()) : NONE;
    };
  }

  /** The plain value that a text spells, or null if it spells none. */
  @Nullable Object parse(String text, Context context) {
    try {
      Object value = read(text, context);
      return value == null ? null : PlainValues.of(value);
    } catch (IllegalArgumentException | DateTimeException | IllformedLocaleException e) {
      return null;
    }
  }

  /** Why a text cannot be compared with these values. */
  String problemWith(String text) {
    return this == NONE
        ? "a value of several parts cannot be read from '" + text + "'"
        : "'" + text + "' is no " + noun;
  }

  String hint() {
    return this == NONE
        ? "Compare it with tuple(…), or use its .text."
        : "Write it as in '" + example + "'. To search in the text, use 'like'.";
  }

  private @Nullable Object read(String text, Context context) {
    return switch (this) {
      case NUMBER -> new BigDecimal(text.strip());
      case DURATION -> Duration.parse(text);
      case PERIOD -> Period.parse(text);
      case INSTANT -> asInstant(Times.parse(text));
      case LOCAL -> asLocal(Times.parse(text), context);
      case TIME_OF_DAY -> LocalTime.parse(text);
      case OFFSET_TIME -> OffsetTime.parse(text);
      case MONTH_DAY -> MonthDay.parse(text.startsWith("--") ? text : "--" + text);
      case UNIQUE_ID -> text.matches("\\w{8}(-\\w{4}){3}-\\w{12}") ? UUID.fromString(text) : null;
      case IP_ADDRESS -> NetworkAddress.parseIp(text);
      case SOCKET_ADDRESS -> NetworkAddress.parseSocket(text);
      case CONDITION -> text.matches("true|false") ? Boolean.valueOf(text) : null;
      case LOCALE -> locale(text);
      case CHARSET -> Charset.isSupported(text) ? Charset.forName(text).name() : text;
      case CURRENCY -> text.matches("[A-Za-z]{3}") ? text.toUpperCase(Locale.ROOT) : null;
      case RESOURCE -> URI.create(text).toString();
      case TEXT -> text;
      case NONE -> null;
    };
  }

  /** Instants print in UTC, so that is the zone of a text that names none. */
  private static @Nullable Object asInstant(Temporal time) {
    if (Times.isLocal(time)) {
      return Times.local(time).toInstant(ZoneOffset.UTC);
    }
    return time instanceof Instant ? time : null;
  }

  private static @Nullable Object asLocal(Temporal time, Context context) {
    if (time instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, Times.zoneOf(context));
    }
    return Times.isLocal(time) ? time : null;
  }

  /** What {@code Locale.toString} gives, or a language tag. */
  private static @Nullable String locale(String text) {
    if (text.matches("([a-z]{2,8})?(_([A-Z]{2}|\\d{3})?(_.+)?)?")) {
      return text;
    }
    return new Locale.Builder().setLanguageTag(text.replace('_', '-')).build().toString();
  }

  private static LiteralFormat ofText(HeapClass type) {
    if (type.isA("java.nio.charset.Charset")) {
      return CHARSET;
    }
    return switch (type.name()) {
      case "java.util.Locale" -> LOCALE;
      case "java.util.Currency" -> CURRENCY;
      case "java.net.URI" -> RESOURCE;
      default -> TEXT;
    };
  }

  private static LiteralFormat of(Composite.Kind kind) {
    return switch (kind) {
      case IP_ADDRESS -> IP_ADDRESS;
      case SOCKET_ADDRESS -> SOCKET_ADDRESS;
      case OFFSET_TIME -> OFFSET_TIME;
      case PERIOD -> PERIOD;
      case TUPLE, RECORD, OBJECT -> NONE;
    };
  }
}
