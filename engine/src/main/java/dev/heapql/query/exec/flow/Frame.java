package dev.heapql.query.exec.flow;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Where a plan or a term runs: the current row of each query around it, and the arena for its
 * state. Immutable.
 */
public final class Frame {
  private final Arena arena;
  private final @Nullable PropertyCall call;
  private final @Nullable Frame outer;
  private final Batch batch;
  private final int row;

  private Frame(
      Arena arena, @Nullable PropertyCall call, @Nullable Frame outer, Batch batch, int row) {
    this.arena = arena;
    this.call = call;
    this.outer = outer;
    this.batch = batch;
    this.row = row;
  }

  /** The frame of a statement, or with a call, of the body of a defined property. */
  public static Frame outermost(Arena arena, @Nullable PropertyCall call) {
    return new Frame(arena, call, null, Batch.ONE_ROW, 0);
  }

  /** The frame of a subquery that runs for one row of a batch. */
  public Frame inner(Batch rows, int current) {
    return new Frame(arena, call, this, rows, current);
  }

  public Frame in(Arena other) {
    return new Frame(other, call, outer, batch, row);
  }

  public Arena arena() {
    return arena;
  }

  public @Nullable PropertyCall call() {
    return call;
  }

  /** Whether this run is one of many, for the rows of an outer query. */
  boolean isInner() {
    return outer != null;
  }

  public @Nullable Object valueOf(Symbol symbol) {
    Vector column = batch.find(symbol);
    return column != null
        ? column.get(row)
        : requireNonNull(outer, symbol::toString).valueOf(symbol);
  }
}
