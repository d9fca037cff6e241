package dev.heapql.hprof;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of fields and array elements. */
public enum BasicType {
  OBJECT(2, 0, 'L'),
  BOOLEAN(4, 1, 'Z'),
  CHAR(5, 2, 'C'),
  FLOAT(6, 4, 'F'),
  DOUBLE(7, 8, 'D'),
  BYTE(8, 1, 'B'),
  SHORT(9, 2, 'S'),
  INT(10, 4, 'I'),
  LONG(11, 8, 'J');

  private static final @Nullable BasicType[] BY_CODE = new BasicType[256];

  static {
    for (BasicType type : values()) {
      BY_CODE[type.code] = type;
    }
  }

  private final int code;
  private final int width;
  private final char descriptor;

  BasicType(int code, int width, char descriptor) {
    this.code = code;
    this.width = width;
    this.descriptor = descriptor;
  }

  static @Nullable BasicType withCode(int code) {
    return BY_CODE[code];
  }

  /** The number for this type in a dump. */
  public int code() {
    return code;
  }

  /** The bytes in a value, where a reference has {@code referenceBytes}. */
  public int width(int referenceBytes) {
    return this == OBJECT ? referenceBytes : width;
  }

  /** The letter for this type in a JVM descriptor. */
  public char descriptor() {
    return descriptor;
  }

  public String javaName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
