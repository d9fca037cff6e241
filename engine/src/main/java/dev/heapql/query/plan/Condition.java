package dev.heapql.query.plan;

import java.util.List;
import java.util.function.Function;

/**
 * One of the conditions that {@code and} joins.
 *
 * @param match the two sides, if it holds exactly when they have a key in common
 */
public record Condition(Scalar test, String text, List<Side> match) {
  /** One side of an equality, or of an {@code in}. */
  public record Side(Slots uses, Function<Frame, Iterable<?>> keys) {}
}
