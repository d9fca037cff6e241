package dev.heapql.cli.explorer;

import dev.heapql.Cancellation;
import dev.heapql.ErrorCode;
import dev.heapql.HeapQlException;
import dev.heapql.NumberFormats;
import dev.heapql.Result;
import dev.heapql.Session;
import dev.heapql.cli.run.Failure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Stops a query when its reader has gone, or when it has run for as long as it may. */
final class Deadline {
  private final Cancellation cancellation = new Cancellation();
  private final Duration limit;
  private volatile boolean hasPassed;

  /** A limit of zero is none. */
  Deadline(Duration limit) {
    this.limit = limit;
    if (!limit.isZero()) {
      CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS)
          .execute(this::pass);
    }
  }

  Result run(Session session, String query) {
    return session.prepare(query).with(cancellation).run();
  }

  void cancel() {
    cancellation.cancel();
  }

  /** What to tell the user of something that the query threw. */
  Failure explain(Throwable thrown) {
    boolean wasStopped = thrown instanceof HeapQlException e && e.code() == ErrorCode.CANCELLED;
    return wasStopped && hasPassed
        ? Failure.usage("timed out after " + NumberFormats.milliseconds((double) limit.toMillis()))
        : Failure.of(thrown);
  }

  private void pass() {
    hasPassed = true;
    cancellation.cancel();
  }
}
