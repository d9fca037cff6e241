package dev.heapql.testing;

import java.lang.invoke.MethodType;
import java.util.Locale;
import java.util.stream.Stream;

/** The format's basic types. Kept apart from the reader's, so that the two check each other. */
enum ValueType {
  OBJECT(2, 0, 'L'),
  BOOLEAN(4, 1, 'Z'),
  CHAR(5, 2, 'C'),
  FLOAT(6, 4, 'F'),
  DOUBLE(7, 8, 'D'),
  BYTE(8, 1, 'B'),
  SHORT(9, 2, 'S'),
  INT(10, 4, 'I'),
  LONG(11, 8, 'J');

  final int tag;
  final char descriptor;
  private final int width;

  ValueType(int tag, int width, char descriptor) {
    this.tag = tag;
    this.width = width;
    this.descriptor = descriptor;
  }

  /** The type that Java source names so. Whatever is not a primitive is a reference. */
  static ValueType named(String name) {
    return Stream.of(values()).filter(t -> t.keyword().equals(name)).findFirst().orElse(OBJECT);
  }

  /** The primitive type that a box holds, or {@link #OBJECT} for anything else. */
  static ValueType of(Object value) {
    return value == null
        ? OBJECT
        : named(MethodType.methodType(value.getClass()).unwrap().returnType().getName());
  }

  String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  int width(int referenceBytes) {
    return this == OBJECT ? referenceBytes : width;
  }

  /** The bits that stand for a value in a dump. Null is the type's zero. */
  long bits(Object value) {
    if (value == null) {
      return 0;
    }
    return switch (this) {
      case OBJECT -> ((DumpObject) value).address();
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case CHAR -> (Character) value;
      case FLOAT -> Float.floatToRawIntBits(((Number) value).floatValue());
      case DOUBLE -> Double.doubleToRawLongBits(((Number) value).doubleValue());
      case BYTE, SHORT, INT, LONG -> ((Number) value).longValue();
    };
  }
}
