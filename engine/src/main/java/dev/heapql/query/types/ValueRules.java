package dev.heapql.query.types;

import dev.heapql.model.classes.HeapClass;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The definitions of {@code value} and {@code text} that are in force for a statement. */
public interface ValueRules {
  /** The property that says what an object is compared as. */
  String VALUE = "value";

  /** The property that says how an object reads. */
  String TEXT = "text";

  static boolean isNameOfRule(String property) {
    return property.equals(VALUE) || property.equals(TEXT);
  }

  /** A definition, which is evaluated for an object's id. */
  record Rule(IntFunction<@Nullable Object> body, boolean isBuiltIn) {}

  /** The definition of one of the two for the nearest class up from this one. */
  @Nullable Rule find(HeapClass type, String name);
}
