package dev.heapql.query.ir;

import org.jspecify.annotations.Nullable;

/** The values of a {@link Plan.Scan}'s operands, for one run of its source. */
public final class Operands {
  private final @Nullable Object[] values;

  public Operands(@Nullable Object[] values) {
    this.values = values;
  }

  public @Nullable Object get(int index) {
    return values[index];
  }
}
