package dev.heapql.model.values;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import java.time.DateTimeException;
import java.time.Year;
import java.util.Optional;
import java.util.UUID;

/**
 * The JDK's value types whose fields take more than a rule file to decode. Each is read as a Java
 * object, whose {@code toString} is its text.
 */
public enum JdkValue {
  BIG_DECIMAL("java.math.BigDecimal"),
  BIG_INTEGER("java.math.BigInteger"),
  ATOMIC_INTEGER("java.util.concurrent.atomic.AtomicInteger"),
  ATOMIC_LONG("java.util.concurrent.atomic.AtomicLong"),
  ATOMIC_BOOLEAN("java.util.concurrent.atomic.AtomicBoolean"),
  LONG_ADDER("java.util.concurrent.atomic.LongAdder"),
  DOUBLE_ADDER("java.util.concurrent.atomic.DoubleAdder"),
  LONG_ACCUMULATOR("java.util.concurrent.atomic.LongAccumulator"),
  DOUBLE_ACCUMULATOR("java.util.concurrent.atomic.DoubleAccumulator"),
  INSTANT("java.time.Instant"),
  DURATION("java.time.Duration"),
  PERIOD("java.time.Period"),
  LOCAL_DATE("java.time.LocalDate"),
  LOCAL_TIME("java.time.LocalTime"),
  LOCAL_DATE_TIME("java.time.LocalDateTime"),
  OFFSET_DATE_TIME("java.time.OffsetDateTime"),
  OFFSET_TIME("java.time.OffsetTime"),
  ZONED_DATE_TIME("java.time.ZonedDateTime"),
  YEAR("java.time.Year"),
  YEAR_MONTH("java.time.YearMonth"),
  MONTH_DAY("java.time.MonthDay"),
  FILE_TIME("java.nio.file.attribute.FileTime"),
  SQL_TIMESTAMP("java.sql.Timestamp"),
  SQL_DATE("java.sql.Date"),
  SQL_TIME("java.sql.Time"),
  DATE("java.util.Date"),
  CALENDAR("java.util.Calendar"),
  UNIQUE_ID("java.util.UUID"),
  IP_ADDRESS("java.net.InetAddress"),
  SOCKET_ADDRESS("java.net.InetSocketAddress");

  /** Android's build tools copy newer classes of the JDK into an app, under this name. */
  private static final String DESUGARED = "j$.";

  private final String className;

  JdkValue(String className) {
    this.className = className;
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
      return read(new Instance(snapshot, id));
    } catch (DateTimeException
        | ArithmeticException
        | IllegalArgumentException
        | IndexOutOfBoundsException impossibleFields) {
      // A damaged dump has such fields, and so has an object that is still being constructed.
      throw UnreadableValue.misfit();
    }
  }

  /** A switch, as linking a lambda for each would slow every run that prints an object. */
  private Object read(Instance it) {
    return switch (this) {
      case BIG_DECIMAL -> NumberReaders.bigDecimal(it);
      case BIG_INTEGER -> NumberReaders.bigInteger(it);
      case ATOMIC_INTEGER, ATOMIC_LONG -> it.number("value");
      case ATOMIC_BOOLEAN -> it.number("value") != 0;
      case LONG_ADDER -> NumberReaders.longAdder(it);
      case DOUBLE_ADDER -> NumberReaders.doubleAdder(it);
      case LONG_ACCUMULATOR -> NumberReaders.accumulatorBits(it);
      case DOUBLE_ACCUMULATOR -> Double.longBitsToDouble(NumberReaders.accumulatorBits(it));
      case INSTANT -> TimeReaders.instant(it);
      case DURATION -> TimeReaders.duration(it);
      case PERIOD -> TimeReaders.period(it);
      case LOCAL_DATE -> TimeReaders.date(it);
      case LOCAL_TIME -> TimeReaders.time(it);
      case LOCAL_DATE_TIME -> TimeReaders.dateTime(it);
      case OFFSET_DATE_TIME -> TimeReaders.offsetDateTime(it);
      case OFFSET_TIME -> TimeReaders.offsetTime(it);
      case ZONED_DATE_TIME -> TimeReaders.zonedDateTime(it);
      case YEAR -> Year.of(it.integer("year"));
      case YEAR_MONTH -> TimeReaders.yearMonth(it);
      case MONTH_DAY -> TimeReaders.monthDay(it);
      case FILE_TIME -> TimeReaders.fileTime(it);
      case SQL_TIMESTAMP -> LegacyDateReaders.timestamp(it);
      case SQL_DATE -> LegacyDateReaders.sqlDate(it);
      case SQL_TIME -> LegacyDateReaders.sqlTime(it);
      case DATE -> LegacyDateReaders.date(it);
      case CALENDAR -> LegacyDateReaders.calendar(it);
      case UNIQUE_ID -> new UUID(it.number("mostSigBits"), it.number("leastSigBits"));
      case IP_ADDRESS -> NetworkAddress.ofIp(it);
      case SOCKET_ADDRESS -> NetworkAddress.ofSocket(it);
    };
  }
}
