package dev.heapql.query.ir;

import dev.heapql.query.memory.Arena;
import dev.heapql.query.types.Type;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One use of an aggregate in a query. It passes over the rows whose input is null.
 *
 * @param start makes its state for one run
 * @param running makes its state for one partition of a window, if it can be computed row by row
 * @param weighting how it takes rows that each stand for several
 */
public record Aggregation(
    Term input,
    Type result,
    Function<Arena, Aggregator> start,
    @Nullable Supplier<RunningAggregate> running,
    Weighting weighting) {

  /** Makes what gives the same result, if each row stands for as many as its weight says. */
  public interface Weighting {
    Weighting NONE = (aggregation, weight) -> Optional.empty();

    Optional<Aggregation> apply(Aggregation aggregation, Term weight);
  }

  public Aggregation(Term input, Type result, Function<Arena, Aggregator> start) {
    this(input, result, start, null, Weighting.NONE);
  }

  public Aggregation over(Term otherInput) {
    return new Aggregation(otherInput, result, start, running, weighting);
  }

  public Aggregation withRunning(Supplier<RunningAggregate> form) {
    return new Aggregation(input, result, start, form, weighting);
  }

  public Aggregation withWeighting(Weighting form) {
    return new Aggregation(input, result, start, running, form);
  }

  public Optional<Aggregation> weightedBy(Term weight) {
    return weighting.apply(this, weight);
  }
}
