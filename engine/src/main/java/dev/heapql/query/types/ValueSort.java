package dev.heapql.query.types;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.values.Composite;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The sorts of {@link Values#plain} value, in order. Values of two sorts are never equal. */
enum ValueSort {
  NUMBER("a number"),
  TEXT("text"),
  CONDITION("a condition"),
  INSTANT("an instant"),
  LOCAL_TIME("a local date"),
  TIME_OF_DAY("a time of day"),
  UNIQUE_ID("a UUID"),
  COMPOSITE("a value of several parts"),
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
    if (Values.id(plain) != HeapObjects.NONE || Detached.isObject(plain)) {
      return OBJECT;
    }
    if (Times.isTime(plain)) {
      return plain instanceof Instant ? INSTANT : Times.isLocal(plain) ? LOCAL_TIME : TIME_OF_DAY;
    }
    if (plain instanceof UUID) {
      return UNIQUE_ID;
    }
    if (plain instanceof Composite) {
      return COMPOSITE;
    }
    return plain instanceof List ? LIST : PATH;
  }
}
