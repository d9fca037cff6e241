package dev.heapql.query.exec.flow;

import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A morsel after a stage that gives any number of rows for each, as a join does. If a batch fails,
 * it is run again a row at a time, so that the rows before the failure come first.
 */
public final class RetryByRow implements Morsel {
  private final Morsel input;
  private final UnaryOperator<Morsel> stage;
  private Morsel output = Morsel.of(List.of());

  /** The batch that the stage is working on, unless that is being run again. */
  private @Nullable Batch batch;

  private long rowsGiven;

  public RetryByRow(Morsel input, UnaryOperator<Morsel> stage) {
    this.input = input;
    this.stage = stage;
  }

  @Override
  public @Nullable Batch next() {
    Batch result = nextOfBatch();
    while (result == null) {
      batch = input.next();
      if (batch == null) {
        return null;
      }
      rowsGiven = 0;
      output = stage.apply(Morsel.of(List.of(batch)));
      result = nextOfBatch();
    }
    rowsGiven += result.size();
    return result;
  }

  private @Nullable Batch nextOfBatch() {
    try {
      return output.next();
    } catch (QueryError e) {
      if (batch == null || batch.size() == 1) {
        throw e;
      }
      output = stage.apply(Morsel.rowByRow(batch)).skipping(rowsGiven);
      batch = null;
      return output.next();
    }
  }
}
