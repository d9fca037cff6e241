package dev.heapql.query.types;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values that one thread is reading, each on behalf of the one before. They may hold each other
 * in a cycle or share their parts, so both the depth and the total are limited.
 */
final class Nesting {
  private static final int MOST_DEPTH = 24;
  private static final int MOST_VALUES = 10_000;
  private static final ThreadLocal<Nesting> CURRENT = ThreadLocal.withInitial(Nesting::new);

  private int depth;
  private int values;
  private boolean isIncomplete;

  private Nesting() {}

  /**
   * Reads one value. It is null if a part of it was missing, so that no value is made of the rest.
   *
   * @param tooLarge gives the value in its place, once a limit is reached
   */
  static <T> @Nullable T read(Supplier<@Nullable T> reader, Supplier<@Nullable T> tooLarge) {
    Nesting nesting = CURRENT.get();
    if (nesting.depth == 0) {
      nesting.values = 0;
      nesting.isIncomplete = false;
    }
    if (nesting.depth == MOST_DEPTH || nesting.values == MOST_VALUES) {
      return tooLarge.get();
    }
    nesting.depth++;
    nesting.values++;
    try {
      T value = reader.get();
      return nesting.isIncomplete ? null : value;
    } finally {
      nesting.depth--;
    }
  }

  /** Says that the values being read, if there are any, lack a part. */
  static void markIncomplete() {
    CURRENT.get().isIncomplete = true;
  }
}
