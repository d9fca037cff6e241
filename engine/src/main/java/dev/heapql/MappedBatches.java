package dev.heapql;

import dev.heapql.query.rows.Cursor;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Applies a function to several batches at a time, on all threads, and gives the results in order.
 * A failure, of the query or of the function, waits until the reader comes to it.
 */
final class MappedBatches<T> extends Cursor<T> {
  private static final int BATCHES_PER_THREAD = 4;

  /** A smaller batch means that rows are rare or expensive, so the reader is not kept waiting. */
  private static final int LEAST_ROWS_TO_READ_ON = 128;

  private final Iterator<RowBatch> batches;
  private final Runnable throwIfStopped;
  private final Function<RowBatch, T> function;
  private final OpenHeap heap;
  private final Job job;
  private final Queue<Supplier<T>> ready = new ArrayDeque<>();

  /** It starts at one batch and doubles, for a reader that stops early. */
  private int window = 1;

  MappedBatches(
      Iterator<RowBatch> batches,
      Runnable throwIfStopped,
      Function<RowBatch, T> function,
      OpenHeap heap,
      Job job) {
    this.batches = batches;
    this.throwIfStopped = throwIfStopped;
    this.function = function;
    this.heap = heap;
    this.job = job;
  }

  @Override
  protected boolean advance() {
    throwIfStopped.run();
    if (ready.isEmpty()) {
      mapNextWindow();
    }
    return !ready.isEmpty() && emit(ready.remove().get());
  }

  private void mapNextWindow() {
    List<RowBatch> read = new ArrayList<>();
    RuntimeException failure = null;
    try {
      readWindow(read);
    } catch (RuntimeException e) {
      failure = e;
    }
    if (!read.isEmpty()) {
      ready.addAll(heap.run(job, () -> Parallel.map(read.size(), i -> apply(read.get(i)))));
    }
    if (failure != null) {
      ready.add(throwing(failure));
    }
    window = Math.min(2 * window, BATCHES_PER_THREAD * job.threads());
  }

  private void readWindow(List<RowBatch> read) {
    while (read.size() < window && batches.hasNext()) {
      RowBatch batch = batches.next();
      read.add(batch);
      if (batch.size() < LEAST_ROWS_TO_READ_ON) {
        return;
      }
    }
  }

  private Supplier<T> apply(RowBatch batch) {
    try {
      T result = function.apply(batch);
      return () -> result;
    } catch (RuntimeException e) {
      return throwing(e);
    }
  }

  private Supplier<T> throwing(RuntimeException failure) {
    return () -> {
      throw failure;
    };
  }
}
