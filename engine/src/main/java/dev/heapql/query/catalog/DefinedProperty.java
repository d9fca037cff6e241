package dev.heapql.query.catalog;

import dev.heapql.model.classes.HeapClass;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A property as its definitions alone have it: a field of the same name does not count. */
public record DefinedProperty(
    Predicate<HeapClass> isDefinedFor,
    Predicate<HeapClass> isDefinedByUserFor,
    IntFunction<@Nullable Object> reader) {
  /** The property that says whether an object should be gone. */
  public static final String DESTROYED = "destroyed";
}
