package dev.heapql.query.types;

import dev.heapql.model.objects.HeapObjects;
import java.util.List;

/** The sorts of {@link Values#plain} value, in order. Values of two sorts are never equal. */
enum ValueSort {
  NUMBER("a number"),
  TEXT("text"),
  CONDITION("a condition"),
  OBJECT("an object"),
  LIST("a list"),
  PATH("a path");

  final String description;

  ValueSort(String description) {
    this.description = description;
  }

  static ValueSort of(Object plain) {
    if (plain instanceof Number) {
      return NUMBER;
    }
    if (plain instanceof String) {
      return TEXT;
    }
    if (plain instanceof Boolean) {
      return CONDITION;
    }
    if (plain instanceof List) {
      return LIST;
    }
    return Values.id(plain) != HeapObjects.NONE ? OBJECT : PATH;
  }
}
