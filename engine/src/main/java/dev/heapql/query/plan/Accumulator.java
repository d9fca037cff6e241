package dev.heapql.query.plan;

import org.jspecify.annotations.Nullable;

/** An aggregate under way for one group. Nulls never reach it. */
public interface Accumulator {
  void add(Object value);

  /** Takes in another of the same class, whose values came after this one's. */
  void merge(Accumulator later);

  @Nullable Object result();

  /** Whether the result may take a pass over the whole heap. */
  default boolean isDear() {
    return false;
  }
}
