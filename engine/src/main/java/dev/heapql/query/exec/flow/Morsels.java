package dev.heapql.query.exec.flow;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All rows of one run of an operator, in order. Only the thread that opened it asks for more. */
public interface Morsels {
  /**
   * A fraction of a millisecond of the cheapest work, and a megabyte or two of the largest rows.
   */
  int USUAL_ROWS = 4 * Batch.USUAL_ROWS;

  /** The next morsel, or null at the end. */
  @Nullable Morsel next();

  /** Whether {@link #next} would return at once, and not first compute more rows to hold. */
  default boolean isNextAtHand() {
    return true;
  }

  static Morsels of(Morsel only) {
    return numbered(1, number -> only);
  }

  static Morsels numbered(int count, IntFunction<Morsel> morsel) {
    int[] next = {0};
    return () -> next[0] < count ? morsel.apply(next[0]++) : null;
  }

  /** Covers the numbers from {@code from} up to {@code to} with batches, which may be empty. */
  static Morsels ofRange(int from, int to, Parallel.BlockFunction<Batch> batch) {
    return ofRange(from, to, USUAL_ROWS, batch);
  }

  static Morsels ofRange(int from, int to, int perMorsel, Parallel.BlockFunction<Batch> batch) {
    return numbered(
        (int) ((to - from + perMorsel - 1L) / perMorsel),
        number -> {
          int start = from + number * perMorsel;
          return new RangeMorsel(start, (int) Math.min(to, (long) start + perMorsel), batch);
        });
  }

  /** Adds a step that works on each morsel by itself. */
  default Morsels map(UnaryOperator<Morsel> step) {
    Morsels input = this;
    return new Morsels() {
      @Override
      public @Nullable Morsel next() {
        Morsel morsel = input.next();
        return morsel == null ? null : step.apply(morsel);
      }

      @Override
      public boolean isNextAtHand() {
        return input.isNextAtHand();
      }
    };
  }

  /** All batches, computed on the reader's thread, and none ahead of it. */
  default Morsel sequential() {
    return new Morsel() {
      private @Nullable Morsel current = Morsel.of(List.of());

      @Override
      public @Nullable Batch next() {
        while (current != null) {
          Job.checkpoint();
          Batch batch = current.next();
          if (batch != null) {
            return batch;
          }
          current = Morsels.this.next();
        }
        return null;
      }
    };
  }

  /** The batches of some numbers. */
  final class RangeMorsel implements Morsel {
    private final Parallel.BlockFunction<Batch> batchOf;
    private final int end;
    private int next;

    public RangeMorsel(int start, int end, Parallel.BlockFunction<Batch> batchOf) {
      this.next = start;
      this.end = end;
      this.batchOf = batchOf;
    }

    @Override
    public @Nullable Batch next() {
      while (next < end) {
        int from = next;
        next = (int) Math.min(end, (long) from + Batch.USUAL_ROWS);
        Batch batch = batchOf.apply(from, next);
        if (batch.size() > 0) {
          return batch;
        }
      }
      return null;
    }
  }
}
