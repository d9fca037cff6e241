package dev.heapql.query.exec;

import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.Memo;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/**
 * Something that is computed from a plan: once if the plan is not correlated, and otherwise about
 * once for each value of its {@link Correlation}. Without this, asking each order for the mean of
 * its status would take quadratic time.
 */
final class PerCorrelation<T> {
  private final List<Evaluator> correlation;
  private final Function<Frame, T> compute;
  private final Lazy<T> uncorrelated;
  private final Memo<T> memo;

  PerCorrelation(
      List<Term> correlation, Run run, Function<Frame, T> compute, ToIntFunction<T> rowCount) {
    this.correlation = run.terms().compile(correlation);
    this.compute = compute;
    this.uncorrelated = new Lazy<>(() -> compute.apply(run.frame()));
    this.memo = new Memo<>(rowCount);
  }

  boolean isUncorrelated() {
    return correlation.isEmpty();
  }

  /** For the outer rows of a frame. */
  T get(Frame frame) {
    return isUncorrelated() ? uncorrelated.get() : forRows(Batch.ONE_ROW, frame).apply(0);
  }

  /** For each row of a batch. */
  IntFunction<T> forRows(Batch batch, Frame frame) {
    if (dependsOnCallers(frame)) {
      return row -> compute.apply(frame.inner(batch, row));
    }
    List<Vector> values = Evaluator.evaluateAll(correlation, batch, frame);
    return row -> memo.get(keyOf(values, row), () -> compute.apply(frame.inner(batch, row)));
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
