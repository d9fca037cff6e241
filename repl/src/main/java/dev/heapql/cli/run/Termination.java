package dev.heapql.cli.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Shuts the process down gracefully on a signal, and as the last resort against work that ignores
 * its time limit. Java cannot stop a thread, such as one that is blocked on a pipe, in any other
 * way.
 */
public final class Termination implements AutoCloseable {
  /** Enough for work that honours its cancellation to end the run in the usual way. */
  private static final Duration TIME_TO_UNWIND = Duration.ofMillis(500);

  private static final Duration TIME_TO_PRINT = Duration.ofMillis(500);
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(10);

  private final Runner runner;
  private final CountDownLatch runEnded = new CountDownLatch(1);
  private volatile String reason = Watchdog.INTERRUPTED;

  public Termination(Runner runner) {
    this.runner = runner;
  }

  /** Only a run that has the process to itself may call this. */
  public void install() {
    runner.watchdog().whenStuck(this::exit);
    Runtime.getRuntime().addShutdownHook(new Thread(this::shutDown, "heapql-shutdown"));
  }

  /** Ends the run in the usual way. */
  @Override
  public void close() {
    try {
      runner.cleanups().runAll();
    } finally {
      runEnded.countDown();
    }
  }

  private void exit(String why) {
    reason = why;
    // Standard error may be the very pipe that is blocked.
    within(TIME_TO_PRINT, () -> runner.io().report(Failure.usage(why)));
    System.exit(Math.max(runner.exitCode(), ExitCode.USAGE_ERROR));
  }

  private void shutDown() {
    if (runEnded.getCount() == 0) {
      return;
    }
    Watchdog.daemon(() -> runner.watchdog().stopAll(reason));
    if (!await(runEnded, TIME_TO_UNWIND)) {
      runner.record(Check.error("", "", Failure.usage(reason)));
      within(TIME_TO_CLEAN_UP, runner.cleanups()::runAll);
    }
  }

  private void within(Duration limit, Runnable work) {
    CountDownLatch done = new CountDownLatch(1);
    Watchdog.daemon(
        () -> {
          try {
            work.run();
          } catch (Failure e) {
            runner.io().report(e);
          } finally {
            done.countDown();
          }
        });
    await(done, limit);
  }

  private static boolean await(CountDownLatch latch, Duration limit) {
    try {
      return latch.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
