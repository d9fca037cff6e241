package dev.heapql.query.ir;

import org.jspecify.annotations.Nullable;

/** An aggregate of one partition so far, whose result is cheap to read after every value. */
public interface RunningAggregate {
  /** Takes the next value that is not null. */
  void add(Object value);

  /** What the {@link Aggregator} would give for the same values. */
  @Nullable Object result();
}
