package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collection class that an extension has declared. It is only data, so that the cache can tell
 * whether a stage was built with the same layouts.
 *
 * @param fields the collection's own, in the order that its shape gives
 * @param node what a chain or the buckets are made of; null for the other shapes
 */
public record CustomLayout(
    String className, Kind kind, Shape shape, List<String> fields, @Nullable Node node) {
  /** The ways of keeping elements, each with its fields. */
  public enum Shape {
    /** The array and the size. */
    ARRAY,
    /** The array, the index of the first element, and the size. */
    RING,
    /** The first node and the size. */
    CHAIN,
    /** The array of first nodes, and the size. */
    BUCKETS,
    /** The keys, the values and the size. */
    PARALLEL_ARRAYS,
    /** The keys, the values and the size. A set has the same array for both. */
    OPEN_ADDRESSING,
    /** The other collection. */
    WRAPPER,
    /** The map. */
    KEYS
  }

  /** A class of nodes, and its fields. Outside a map the key is empty. */
  public record Node(String className, String next, String key, String value) {
    List<String> fields() {
      return key.isEmpty() ? List.of(next, value) : List.of(next, key, value);
    }

    boolean holdsContentIn(String field) {
      return field.equals(key) || field.equals(value);
    }
  }
}
