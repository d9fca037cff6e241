package dev.heapql.spark;

import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns HeapQL's values into those that Spark's rows hold. */
final class SparkValues {
  /** Up to here, a double holds every whole number. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private SparkValues() {}

  /** An object means nothing outside its dump, and so becomes its value, or else its text. */
  static @Nullable Object detach(@Nullable Object value) {
    if (value instanceof HeapObject object) {
      return Objects.requireNonNullElseGet(object.value(), object::toString);
    }
    if (value instanceof HeapPath path) {
      return inOneLine(path);
    }
    return value instanceof List<?> list ? list.stream().map(SparkValues::detach).toList() : value;
  }

  /** As {@code baseline(…)} gives a path. */
  private static String inOneLine(HeapPath path) {
    Stream<String> references = path.steps().stream().skip(1).map(HeapPath.Step::reference);
    return Stream.concat(Stream.of(path.origin()), references).collect(Collectors.joining(" → "));
  }

  /** A {@linkplain #detach detached} value as that type, or null if the type cannot hold it. */
  static @Nullable Object convert(Object value, DataType type) {
    if (type.equals(DataTypes.StringType)) {
      return UTF8String.fromString(value.toString());
    }
    if (value instanceof Number number) {
      return convertNumber(number, type);
    }
    if (value instanceof List<?> list) {
      return type instanceof ArrayType array ? convertList(list, array.elementType()) : null;
    }
    if (value instanceof Boolean) {
      return type.equals(DataTypes.BooleanType) ? value : null;
    }
    try {
      return convertTime(value, type);
    } catch (ArithmeticException outOfRange) {
      return null;
    }
  }

  private static @Nullable Object convertNumber(Number number, DataType type) {
    if (number instanceof Long && type.equals(DataTypes.LongType)) {
      return number;
    }
    if (type.equals(DataTypes.DoubleType)) {
      return losesDigitsAsDouble(number) ? null : number.doubleValue();
    }
    try {
      BigDecimal exact = new BigDecimal(number.toString());
      if (type instanceof DecimalType decimal) {
        Decimal rounded = Decimal.apply(exact);
        return rounded.changePrecision(decimal.precision(), decimal.scale()) ? rounded : null;
      }
      if (type.equals(DataTypes.IntegerType)) {
        return exact.intValueExact();
      }
      return type.equals(DataTypes.LongType) ? exact.longValueExact() : null;
    } catch (NumberFormatException | ArithmeticException notFiniteOrNotWhole) {
      return null;
    }
  }

  /** Such a number is likely an id, which a neighbour must not stand in for. */
  private static boolean losesDigitsAsDouble(Number number) {
    return number instanceof Long whole && (whole > EXACT_IN_DOUBLE || whole < -EXACT_IN_DOUBLE);
  }

  private static @Nullable Object convertList(List<?> list, DataType elementType) {
    @Nullable Object[] elements = list.toArray(new Object[0]);
    for (int i = 0; i < elements.length; i++) {
      Object element = elements[i];
      if (element != null) {
        elements[i] = convert(element, elementType);
        if (elements[i] == null) {
          return null;
        }
      }
    }
    return new GenericArrayData(elements);
  }

  private static @Nullable Object convertTime(Object value, DataType type) {
    if (value instanceof Instant instant && type.equals(DataTypes.TimestampType)) {
      return epochMicros(instant);
    }
    if (value instanceof LocalDateTime local && type.equals(DataTypes.TimestampNTZType)) {
      return epochMicros(local.toInstant(ZoneOffset.UTC));
    }
    if (value instanceof LocalDate date && type.equals(DataTypes.DateType)) {
      return Math.toIntExact(date.toEpochDay());
    }
    return null;
  }

  private static long epochMicros(Instant instant) {
    long wholeSeconds = Math.multiplyExact(instant.getEpochSecond(), 1_000_000);
    return Math.addExact(wholeSeconds, instant.getNano() / 1000);
  }
}
