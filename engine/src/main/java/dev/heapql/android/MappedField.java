package dev.heapql.android;

import dev.heapql.hprof.BasicType;
import java.util.Arrays;
import java.util.Optional;

/**
 * A line of a mapping file about a field.
 *
 * @param original with its class before it, if R8 moved it from another
 * @param type as in source, or empty if R8 has changed it
 */
record MappedField(String original, String dumped, String type) {
  private static final String ARROW = " -> ";

  /** Reads a stripped line such as {@code int count -> b}. */
  static MappedField parse(String line) {
    int space = line.indexOf(' ');
    int arrow = line.indexOf(ARROW);
    return new MappedField(
        withoutInternalClass(line.substring(space, arrow).strip()),
        line.substring(arrow + ARROW.length()).strip(),
        line.substring(0, space));
  }

  /** R8 lists the fields of a lambda under a working name with a hash, which no class has. */
  private static String withoutInternalClass(String field) {
    return field.contains("$$InternalSynthetic")
        ? field.substring(field.lastIndexOf('.') + 1)
        : field;
  }

  MappedField retyped() {
    return new MappedField(original, dumped, "");
  }

  String simpleName() {
    return original.substring(original.lastIndexOf('.') + 1);
  }

  /** The class that it was moved from, if it was. */
  Optional<String> formerClass() {
    return original.contains(".")
        ? Optional.of(original.substring(0, original.lastIndexOf('.')))
        : Optional.empty();
  }

  /** Only a primitive type is conclusive, as R8 turns fields of enums into ints. */
  boolean mayHave(BasicType dumpedType) {
    return type.equals(dumpedType.javaName())
        || Arrays.stream(BasicType.values())
            .noneMatch(
                primitive -> primitive != BasicType.OBJECT && type.equals(primitive.javaName()));
  }
}
