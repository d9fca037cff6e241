package dev.heapql.query.exec.flow;

import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A morsel after a step that works on each row by itself, as a filter or a projection does.
 *
 * <p>If a batch fails, and the reader may stop early, it is tried again a row at a time. So a query
 * with a limit fails only for a row that it needed.
 */
public final class Step implements Morsel {
  private final Morsel input;
  private final UnaryOperator<Batch> step;
  private final IntSupplier sizes;
  private final boolean defersErrors;
  private @Nullable Batch batch;
  private int next;
  private boolean hasFailed;

  private Step(Morsel input, UnaryOperator<Batch> step, Pace pace, Demand demand) {
    this.input = input;
    this.step = step;
    this.sizes = pace.start();
    this.defersErrors = demand.mayStopEarly();
  }

  /** The step may give an empty batch. */
  public static Morsels apply(Morsels input, Pace pace, Demand demand, UnaryOperator<Batch> step) {
    return input.map(morsel -> new Step(morsel, step, pace, demand));
  }

  /** The same rows, in batches of the sizes that the pace allows. */
  public static Morsels sliced(Morsels input, Pace pace, Demand demand) {
    return apply(input, pace, demand, UnaryOperator.identity());
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      if (batch == null || next == batch.size()) {
        batch = input.next();
        next = 0;
      }
      if (batch == null) {
        return null;
      }
      Job.checkpoint();
      Batch result = applyToNextSlice(batch);
      if (result != null && result.size() > 0) {
        return result;
      }
    }
  }

  private @Nullable Batch applyToNextSlice(Batch whole) {
    int end = Math.min(whole.size(), next + (hasFailed ? 1 : sizes.getAsInt()));
    try {
      Batch result = step.apply(whole.slice(next, end));
      next = end;
      return result;
    } catch (QueryError e) {
      if (!defersErrors || end - next == 1) {
        throw e;
      }
      hasFailed = true;
      return null;
    }
  }
}
