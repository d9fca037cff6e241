package dev.heapql.query.ir;

import dev.heapql.query.memory.Arena;
import dev.heapql.query.types.Type;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One use of an aggregate in a query. It passes over the rows whose input is null.
 *
 * @param start makes its state for one run
 * @param running makes its state for one partition of a window, if it can be computed row by row
 */
public record Aggregation(
    Term input,
    Type result,
    Function<Arena, Aggregator> start,
    @Nullable Supplier<RunningAggregate> running) {
  public Aggregation(Term input, Type result, Function<Arena, Aggregator> start) {
    this(input, result, start, null);
  }

  public Aggregation withRunning(Supplier<RunningAggregate> form) {
    return new Aggregation(input, result, start, form);
  }
}
