package dev.heapql.testing;

/** Whose dump is imitated, and how that VM lays out objects. */
record Vm(Family family, int idBytes, int headerBytes, int referenceBytes, int alignment) {
  enum Family {
    HOTSPOT,
    ART,
    DALVIK
  }

  boolean isAndroid() {
    return family != Family.HOTSPOT;
  }

  /** A name such as {@code java.lang.String[]}, as this VM spells it in a dump. */
  String spell(String className) {
    if (isAndroid()) {
      return className;
    }
    return className.endsWith("[]") ? descriptor(className) : className.replace('.', '/');
  }

  private static String descriptor(String className) {
    if (className.endsWith("[]")) {
      return "[" + descriptor(className.substring(0, className.length() - 2));
    }
    ValueType type = ValueType.named(className);
    return type == ValueType.OBJECT
        ? "L" + className.replace('.', '/') + ";"
        : String.valueOf(type.descriptor);
  }

  /** An instance's size before alignment. ART declares its header as fields of {@code Object}. */
  int instanceBytes(int fieldBytes) {
    return family == Family.ART ? fieldBytes : headerBytes + fieldBytes;
  }

  long arrayBytes(ValueType type, long length) {
    int width = type.width(referenceBytes);
    long firstElement = roundUp(headerBytes + Integer.BYTES, headerBytes == 8 ? width : 8);
    return firstElement + length * width;
  }

  long aligned(long bytes) {
    return roundUp(bytes, alignment);
  }

  private static long roundUp(long value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
  }
}
