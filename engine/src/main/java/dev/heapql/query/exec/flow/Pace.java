package dev.heapql.query.exec.flow;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * The sizes of the batches of one morsel. For a reader that may stop early they start at one row
 * and double, so that at most as much work is wasted as was needed.
 */
public record Pace(int first, int most) {
  private static final Pace FULL = new Pace(Batch.USUAL_ROWS, Batch.USUAL_ROWS);

  /** Rows of traces are large, and those of subqueries slow. */
  private static final int MOST_EXPENSIVE_ROWS = 64;

  /** For a step that evaluates these terms on each row. */
  public static Pace of(Demand demand, List<Term> terms, Context context) {
    if (demand == Demand.ALL) {
      return FULL;
    }
    if (terms.stream().anyMatch(Terms::isExpensive)) {
      // The embedding program's functions may have effects, so none is called ahead of the reader.
      return new Pace(1, context.isOnOneThread() ? 1 : MOST_EXPENSIVE_ROWS);
    }
    return demand == Demand.FEW ? ofUnknownCost(demand) : FULL;
  }

  /** For a source, which may search the heap for each row. */
  public static Pace ofUnknownCost(Demand demand) {
    return demand == Demand.ALL ? FULL : new Pace(1, Batch.USUAL_ROWS);
  }

  public IntSupplier start() {
    int[] next = {first};
    return () -> {
      int size = next[0];
      next[0] = Math.min(most, 2 * size);
      return size;
    };
  }
}
