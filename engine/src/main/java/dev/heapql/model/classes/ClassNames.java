package dev.heapql.model.classes;

import dev.heapql.hprof.BasicType;

/** Turns a VM's spelling of a class name into the source code's. */
public final class ClassNames {
  private ClassNames() {}

  /** {@code [Ljava/util/Map$Entry;} becomes {@code java.util.Map$Entry[]}. */
  public static String toSource(String dumped) {
    int dimensions = 0;
    while (dimensions < dumped.length() - 1 && dumped.charAt(dimensions) == '[') {
      dimensions++;
    }
    String element = dimensions == 0 ? dumped : elementOf(dumped.substring(dimensions));
    return element.substring(0, addressStart(element)).replace('/', '.') + "[]".repeat(dimensions);
  }

  /** Whether it is a hidden class, such as a lambda's, which has an address in its name. */
  static boolean isHidden(String dumped) {
    return addressStart(dumped) < dumped.length();
  }

  private static String elementOf(String descriptor) {
    if (descriptor.startsWith("L") && descriptor.endsWith(";")) {
      return descriptor.substring(1, descriptor.length() - 1);
    }
    for (BasicType type : BasicType.values()) {
      if (descriptor.length() == 1 && descriptor.charAt(0) == type.descriptor()) {
        return type.javaName();
      }
    }
    return descriptor;
  }

  /** No part of a real name starts with a digit. */
  private static int addressStart(String name) {
    int separator = Math.max(name.lastIndexOf('/'), name.lastIndexOf('+'));
    boolean address =
        separator > 0
            && separator < name.length() - 1
            && Character.isDigit(name.charAt(separator + 1));
    return address ? separator : name.length();
  }
}
