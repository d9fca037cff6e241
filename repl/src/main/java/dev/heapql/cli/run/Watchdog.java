package dev.heapql.cli.run;

import static java.util.Objects.requireNonNull;

import dev.heapql.Cancellation;
import dev.heapql.cli.text.Units;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Stops the work in hand when its time is up, or when the user presses Ctrl-C. */
public final class Watchdog {
  private static final String INTERRUPTED = "interrupted";

  private final ProgressLine progress;
  private final Settings settings;
  private volatile @Nullable Watch current;
  private final AtomicInteger interrupts = new AtomicInteger();

  Watchdog(ProgressLine progress, Settings settings) {
    this.progress = progress;
    this.settings = settings;
  }

  /** One piece of work, which may span several calls: a result is read a page at a time. */
  public static final class Watch {
    private final Cancellation cancellation = new Cancellation();
    private volatile @Nullable Runnable onStop;
    private volatile String reason = "";

    public Cancellation cancellation() {
      return cancellation;
    }

    /** Names something else to stop, which does not heed a {@link Cancellation}. */
    public void onStop(Runnable action) {
      onStop = action;
    }

    /** For loops of our own, over rows that the engine has already computed. */
    public void throwIfStopped() {
      if (cancellation.isCancelled()) {
        throw Failure.wrongCall(reason);
      }
    }

    private void stop(String why) {
      reason = why;
      cancellation.cancel();
      Runnable action = onStop;
      if (action != null) {
        action.run();
      }
    }
  }

  /** The work in hand. Only that work may ask. */
  public Watch current() {
    return requireNonNull(current);
  }

  public void watch(Runnable work) {
    resume(new Watch(), work);
  }

  /** Carries on with earlier work, which has the whole time limit again. */
  public void resume(Watch watch, Runnable work) {
    current = watch;
    progress.setAwaited(true);
    Thread timer = settings.timeout.isZero() ? null : startTimer(watch, settings.timeout);
    try {
      work.run();
    } catch (RuntimeException e) {
      // Whatever stopped work throws, the reason for stopping it is the one to tell.
      watch.throwIfStopped();
      throw e;
    } finally {
      current = null;
      progress.setAwaited(false);
      if (timer != null) {
        timer.interrupt();
      }
    }
  }

  /** Stops the work in hand, if there is any. Any thread may call this. */
  public void interrupt() {
    interrupts.incrementAndGet();
    Watch watch = current;
    if (watch != null) {
      watch.stop(INTERRUPTED);
    }
  }

  /** What throws once an interrupt has come after now, even between two pieces of work. */
  public Runnable guardFromNow() {
    int before = interrupts.get();
    return () -> {
      if (interrupts.get() != before) {
        throw Failure.wrongCall(INTERRUPTED);
      }
    };
  }

  private static Thread startTimer(Watch watch, Duration limit) {
    Thread timer =
        new Thread(
            () -> {
              try {
                Thread.sleep(limit.toMillis());
                watch.stop("timed out after " + Units.milliseconds((double) limit.toMillis()));
              } catch (InterruptedException finishedInTime) {
                // The work is done, and so is this thread.
              }
            },
            "heapql-timeout");
    timer.setDaemon(true);
    timer.start();
    return timer;
  }
}
