package dev.heapql.benchmarks.art;

import java.util.stream.Stream;

/** The type of a field, or of an array's elements. */
enum FieldType {
  REFERENCE(2, 'L', 4),
  BOOLEAN(4, 'Z', 1),
  CHAR(5, 'C', 2),
  FLOAT(6, 'F', 4),
  DOUBLE(7, 'D', 8),
  BYTE(8, 'B', 1),
  SHORT(9, 'S', 2),
  INT(10, 'I', 4),
  LONG(11, 'J', 8);

  private static final FieldType[] ALL = values();

  /** Its number in a dump. */
  final int code;

  final char descriptor;

  /** Its width in ART's heap, and in ART's dumps. */
  final int bytes;

  FieldType(int code, char descriptor, int bytes) {
    this.code = code;
    this.descriptor = descriptor;
    this.bytes = bytes;
  }

  static FieldType ofCode(int code) {
    return Stream.of(ALL).filter(type -> type.code == code).findFirst().orElseThrow();
  }

  static FieldType ofDescriptor(char letter) {
    return Stream.of(ALL).filter(type -> type.descriptor == letter).findFirst().orElseThrow();
  }

  /** Its width in the dumps of a 64-bit HotSpot. */
  int hotSpotBytes() {
    return this == REFERENCE ? Long.BYTES : bytes;
  }
}
