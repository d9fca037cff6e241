package dev.heapql.query.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One use of an aggregate in a query. */
public record Aggregation(Scalar input, Type result, Supplier<Accumulator> start) {
  /** The same aggregate, of each distinct value once. */
  public Aggregation distinct(Values values) {
    return new Aggregation(input, result, () -> new Distinct(this, values));
  }

  private static final class Distinct implements Accumulator {
    private final Aggregation aggregation;
    private final Values values;
    private final KeySet seen = new KeySet();
    private final List<Object> firsts = new ArrayList<>();

    Distinct(Aggregation aggregation, Values values) {
      this.aggregation = aggregation;
      this.values = values;
    }

    @Override
    public void add(Object value) {
      if (seen.add(values.key(value, aggregation.input().type().byIdentity()))) {
        firsts.add(value);
      }
    }

    @Override
    public void merge(Accumulator later) {
      ((Distinct) later).firsts.forEach(this::add);
    }

    @Override
    public @Nullable Object result() {
      Accumulator plain = aggregation.start().get();
      firsts.forEach(plain::add);
      return plain.result();
    }
  }
}
