package dev.heapql.query.bind.members;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field that a query names: as declared, as {@code Base::name}, or without Android's m.
 */
public final class FieldNames {
  private FieldNames() {}

  /** The instance field that a name means, as written or in Android's spelling. */
  public static @Nullable Field find(HeapClass type, String name) {
    Field exact = findExact(type, name);
    return exact != null ? exact : type.field(onAndroid(name));
  }

  static @Nullable Field findExact(HeapClass type, String name) {
    int separator = name.indexOf("::");
    if (separator < 0) {
      return type.field(name);
    }
    String owner = name.substring(0, separator);
    String fieldName = name.substring(separator + 2);
    return type.fields().stream()
        .filter(field -> field.name().equals(fieldName))
        .filter(
            field -> isNamed(field.owner().name(), owner) || isNamed(field.sourceClass(), owner))
        .findFirst()
        .orElse(null);
  }

  /** How to name a field so that it is read from all these classes, though some may shadow it. */
  public static String spelling(Field field, List<HeapClass> classes) {
    boolean shadowed =
        classes.stream()
            .map(type -> type.field(field.name()))
            .anyMatch(found -> found != null && !found.owner().name().equals(field.owner().name()));
    return shadowed ? field.owner().simpleName() + "::" + field.name() : field.name();
  }

  private static boolean isNamed(String className, String written) {
    return className.equals(written)
        || className.endsWith("." + written)
        || className.endsWith("$" + written);
  }

  public static String onAndroid(String name) {
    return name.isEmpty() ? name : "m" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
