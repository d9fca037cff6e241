package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.Shared;
import dev.heapql.query.rows.Memo;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Something that is computed from a plan: once if the plan is not correlated, and otherwise about
 * once for each value of its {@link Correlation}. Without this, asking each order for the mean of
 * its status would take quadratic time.
 */
public final class PerCorrelation<T> {
  /** What a {@link Memo} takes a row to weigh. */
  private static final int BYTES_PER_ROW = 64;

  private final List<Evaluator> correlation;
  private final Function<Frame, T> compute;
  private final Arena ofRun;
  private final Lazy<T> uncorrelated;
  private final Memo<Shared<T>> memo;

  /** The results for the rows of one batch. */
  public interface ByRow<T> {
    /** The result, which may be read until an arena is closed. */
    public T get(int row, Arena user);
  }

  /**
   * Makes one.
   *
   * @param compute keeps the state of its result in the frame's arena
   */
  public PerCorrelation(
      List<Term> correlation, Run run, Function<Frame, T> compute, ToIntFunction<T> rowCount) {
    this.correlation = run.terms().compile(correlation);
    this.compute = compute;
    this.ofRun = run.arena();
    this.uncorrelated = new Lazy<>(() -> compute.apply(run.frame()));
    this.memo =
        new Memo<>(
            result -> Math.max(rowCount.applyAsInt(result.value()), rowsOfSize(result.bytes())),
            Shared::release);
  }

  public boolean isUncorrelated() {
    return correlation.isEmpty();
  }

  /** For the outer rows of a frame. It may be read until the frame's arena is closed. */
  public T get(Frame frame) {
    return isUncorrelated()
        ? uncorrelated.get()
        : forRows(Batch.ONE_ROW, frame).get(0, frame.arena());
  }

  /** For each row of a batch. */
  public ByRow<T> forRows(Batch batch, Frame frame) {
    if (dependsOnCallers(frame)) {
      return (row, user) -> compute.apply(frame.inner(batch, row).in(user));
    }
    List<Vector> values = Evaluator.evaluateAll(correlation, batch, frame);
    return (row, user) -> memoized(keyOf(values, row), frame.inner(batch, row), user);
  }

  private T memoized(Object key, Frame frame, Arena user) {
    boolean[] isRetained = {false};
    Supplier<Shared<T>> computed =
        () -> {
          Shared<T> fresh = new Shared<>(ofRun, arena -> compute.apply(frame.in(arena)));
          isRetained[0] = fresh.retainUntilEndOf(user);
          return fresh;
        };
    Shared<T> result;
    // Another thread may drop a result between its being found and retained.
    do {
      result = memo.get(key, computed);
    } while (!isRetained[0] && !result.retainUntilEndOf(user));
    return result.value();
  }

  private static int rowsOfSize(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, bytes / BYTES_PER_ROW);
  }

  /** Where defined properties meet in a cycle, a value depends on how it was reached. */
  private static boolean dependsOnCallers(Frame frame) {
    PropertyCall call = frame.call();
    return call != null && call.depth() > 1;
  }

  private static Object keyOf(List<Vector> values, int row) {
    if (values.size() == 1) {
      return Memo.keyOf(values.get(0).get(row));
    }
    return values.stream().map(column -> Memo.keyOf(column.get(row))).toList();
  }
}
