package dev.heapql.cli.mcp;

import dev.heapql.Cancellation;
import dev.heapql.NumberFormats;
import dev.heapql.cli.run.IndexProgress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the time for one call. A cancelled stage of the index starts from nothing, so one that
 * takes longer than the limit could never be built. The reply therefore comes on time, but the work
 * is cancelled only once the index has stopped growing.
 */
final class TimeLimit {
  /** Longer than the pause between one stage and the next. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Duration limit;
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch workEnded = new CountDownLatch(1);
  private volatile IndexProgress index = new IndexProgress();
  private volatile long stagesAtStart;

  /** Zero is no limit. */
  TimeLimit(Duration limit) {
    this.limit = limit;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  /** Names the index that the work may have to build. */
  void follow(IndexProgress progress) {
    stagesAtStart = progress.stagesEnded();
    index = progress;
  }

  void markWorkEnded() {
    workEnded.countDown();
  }

  /** Waits for the work, and fails the reply if it takes too long or the client gives up. */
  void await(ToolReply reply) {
    try {
      long millis = limit.isZero() ? Long.MAX_VALUE : limit.toMillis();
      if (!workEnded.await(millis, TimeUnit.MILLISECONDS)) {
        reply.fail("timed out after " + NumberFormats.milliseconds((double) millis) + remedy());
        cancelOnceIndexed(stagesAtStart);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      reply.fail("cancelled");
      cancelOnceIndexed(stagesAtStart);
    }
  }

  private String remedy() {
    Optional<IndexProgress.Step> step = index.current();
    if (step.isPresent()) {
      return "\nThe dump's index goes on building (%s). Make the same call again, until it is done."
          .formatted(step.get());
    }
    return index.stagesEnded() > stagesAtStart
        ? "\nSome of that went into the dump's index, which is kept. Make the same call again."
        : "\nAsk for less: one class, a 'where' or a 'limit'. 'explain' shows a query's plan.";
  }

  private void cancelOnceIndexed(long stagesAtLastLook) {
    long stages = index.stagesEnded();
    if (workEnded.getCount() > 0 && (index.isBuilding() || stages > stagesAtLastLook)) {
      CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> cancelOnceIndexed(stages));
    } else {
      cancellation.cancel();
    }
  }
}
