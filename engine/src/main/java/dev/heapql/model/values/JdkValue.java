package dev.heapql.model.values;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import java.time.DateTimeException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The JDK's value types whose fields take more than a rule file to decode. Each is read as a Java
 * object, whose {@code toString} is its text.
 */
public enum JdkValue {
  BIG_DECIMAL("java.math.BigDecimal", NumberReaders::bigDecimal),
  BIG_INTEGER("java.math.BigInteger", NumberReaders::bigInteger),
  ATOMIC_INTEGER("java.util.concurrent.atomic.AtomicInteger", atomic -> atomic.number("value")),
  ATOMIC_LONG("java.util.concurrent.atomic.AtomicLong", atomic -> atomic.number("value")),
  ATOMIC_BOOLEAN("java.util.concurrent.atomic.AtomicBoolean", flag -> flag.number("value") != 0),
  LONG_ADDER("java.util.concurrent.atomic.LongAdder", NumberReaders::longAdder),
  DOUBLE_ADDER("java.util.concurrent.atomic.DoubleAdder", NumberReaders::doubleAdder),
  LONG_ACCUMULATOR("java.util.concurrent.atomic.LongAccumulator", NumberReaders::accumulatorBits),
  DOUBLE_ACCUMULATOR(
      "java.util.concurrent.atomic.DoubleAccumulator",
      accumulator -> Double.longBitsToDouble(NumberReaders.accumulatorBits(accumulator))),
  INSTANT("java.time.Instant", TimeReaders::instant),
  DURATION("java.time.Duration", TimeReaders::duration),
  PERIOD("java.time.Period", TimeReaders::period),
  LOCAL_DATE("java.time.LocalDate", TimeReaders::date),
  LOCAL_TIME("java.time.LocalTime", TimeReaders::time),
  LOCAL_DATE_TIME("java.time.LocalDateTime", TimeReaders::dateTime),
  OFFSET_DATE_TIME("java.time.OffsetDateTime", TimeReaders::offsetDateTime),
  OFFSET_TIME("java.time.OffsetTime", TimeReaders::offsetTime),
  ZONED_DATE_TIME("java.time.ZonedDateTime", TimeReaders::zonedDateTime),
  YEAR("java.time.Year", year -> year.number("year")),
  YEAR_MONTH("java.time.YearMonth", TimeReaders::yearMonth),
  MONTH_DAY("java.time.MonthDay", TimeReaders::monthDay),
  FILE_TIME("java.nio.file.attribute.FileTime", TimeReaders::fileTime),
  SQL_TIMESTAMP("java.sql.Timestamp", LegacyDateReaders::timestamp),
  SQL_DATE("java.sql.Date", LegacyDateReaders::sqlDate),
  SQL_TIME("java.sql.Time", LegacyDateReaders::sqlTime),
  DATE("java.util.Date", LegacyDateReaders::date),
  CALENDAR("java.util.Calendar", LegacyDateReaders::calendar),
  UNIQUE_ID("java.util.UUID", id -> new UUID(id.number("mostSigBits"), id.number("leastSigBits"))),
  IP_ADDRESS("java.net.InetAddress", NetworkAddress::ofIp),
  SOCKET_ADDRESS("java.net.InetSocketAddress", NetworkAddress::ofSocket);

  /** Android's build tools copy newer classes of the JDK into an app, under this name. */
  private static final String DESUGARED = "j$.";

  private final String className;

  @SuppressWarnings("ImmutableEnumChecker") // The readers have no state.
  private final Function<Instance, Object> reader;

  JdkValue(String className, Function<Instance, Object> reader) {
    this.className = className;
    this.reader = reader;
  }

  /** The type that a class is, or extends. */
  public static Optional<JdkValue> of(HeapClass type) {
    for (HeapClass owner = type; owner != null; owner = owner.superclass()) {
      String name = owner.name();
      String original =
          name.startsWith(DESUGARED) ? "java." + name.substring(DESUGARED.length()) : name;
      for (JdkValue known : values()) {
        if (known.className.equals(original)) {
          return Optional.of(known);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The value of an instance of this type.
   *
   * @throws UnreadableValue if the dump does not tell it
   */
  public Object read(Snapshot snapshot, int id) {
    try {
      return reader.apply(new Instance(snapshot, id));
    } catch (DateTimeException
        | ArithmeticException
        | IllegalArgumentException
        | IndexOutOfBoundsException impossibleFields) {
      // A damaged dump has such fields, and so has an object that is still being constructed.
      throw UnreadableValue.misfit();
    }
  }
}
