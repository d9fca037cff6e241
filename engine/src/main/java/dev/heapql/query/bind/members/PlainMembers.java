package dev.heapql.query.bind.members;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.types.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few members of values that are not objects of the dump. */
final class PlainMembers {
  private PlainMembers() {}

  static boolean has(Type type, String name) {
    boolean measurable = type.kind() == Type.Kind.TEXT || type.kind() == Type.Kind.LIST;
    return measurable && (name.equals("length") || name.equals("size"));
  }

  static @Nullable Object get(@Nullable Object value, String name) {
    if (value == null || value instanceof HeapClass) {
      return null;
    }
    return switch (name) {
      case "length", "size" -> lengthOf(value);
      // The elements of a primitive array read like the boxes in a list.
      case "text" -> value instanceof List ? null : value.toString();
      case "value" -> value;
      default -> null;
    };
  }

  private static @Nullable Long lengthOf(Object value) {
    if (value instanceof List<?> list) {
      return (long) list.size();
    }
    return value instanceof String text ? Long.valueOf(text.length()) : null;
  }
}
