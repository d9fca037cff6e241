package dev.heapql.query.catalog;

import dev.heapql.model.classes.HeapClass;
import java.util.Set;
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

  /** Whether an object's size is by design, so that it is no leak however large it is. */
  public static final String BOUNDED = "bounded";

  /** The HTTP request that an object is serving. */
  public static final String REQUEST = "request";

  /** The SQL statement that an object is running, or whose rows it is reading. */
  public static final String SQL = "sql";

  /**
   * Whether a property bears on a leak's pattern and suspects, and not on whether there is one. A
   * built-in rule of this kind that does not fit a dump just leaves the leak to the general
   * patterns.
   */
  public static boolean onlyExplainsLeaks(String name) {
    return name.startsWith("leak_")
        || Set.of("still_active", "rightly_alive", "shared_instance").contains(name);
  }
}
