package dev.heapql.cli.run;

import static java.util.Objects.requireNonNull;

import dev.heapql.Cancellation;
import dev.heapql.NumberFormats;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cancels the current task when it times out, or when the user presses Ctrl-C. */
public final class Watchdog {
  static final String INTERRUPTED = "interrupted";

  /** How long stopped work may take to end, on a busy machine, before it counts as stuck. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final ProgressLine progress;
  private final Settings settings;
  private volatile @Nullable Task current;
  private volatile @Nullable String finalReason;
  private volatile Consumer<String> whenStuck = reason -> {};
  private final AtomicInteger interrupts = new AtomicInteger();

  Watchdog(ProgressLine progress, Settings settings) {
    this.progress = progress;
    this.settings = settings;
  }

  /** One piece of work, which may span several calls: a result is read a page at a time. */
  public static final class Task {
    private final Cancellation cancellation = new Cancellation();
    private volatile @Nullable Runnable onStop;
    private volatile String reason = "";
    private volatile boolean stuck;

    public Cancellation cancellation() {
      return cancellation;
    }

    /** Names something else to stop, which does not honour a {@link Cancellation}. */
    public void onStop(Runnable action) {
      onStop = action;
    }

    /** For loops of our own, over rows that the engine has already computed. */
    public void throwIfStopped() {
      if (cancellation.isCancelled()) {
        throw Failure.usage(reason);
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

  /** The current task. Only that task may call this. */
  public Task current() {
    return requireNonNull(current);
  }

  public void watch(Runnable work) {
    resume(new Task(), work);
  }

  /** Carries on with earlier work, which has the whole time limit again. */
  public void resume(Task task, Runnable work) {
    progress.setAwaited(true);
    try {
      timed(task, work);
    } catch (RuntimeException e) {
      // Whatever stopped work throws, the reason for stopping it is the one to report.
      task.throwIfStopped();
      throw e;
    } finally {
      progress.setAwaited(false);
    }
    // Work that ignored the stop, as a script that catches every error does, has not succeeded.
    task.throwIfStopped();
  }

  /** As {@link #watch}, for work with a result. */
  public <T> T call(Supplier<T> work) {
    AtomicReference<T> result = new AtomicReference<>();
    watch(() -> result.set(work.get()));
    return requireNonNull(result.get());
  }

  /** Does work that may block, and that only {@link Termination} can stop. */
  public void block(Runnable work) {
    if (current != null || settings.timeout.isZero()) {
      work.run();
    } else {
      timed(new Task(), work);
    }
  }

  /** Names what to do about work that goes on long after it was stopped. It gets the reason. */
  public void whenStuck(Consumer<String> action) {
    whenStuck = action;
  }

  /** Whether the current task has gone on long after it was stopped. */
  public boolean isStuck() {
    Task task = current;
    return task != null && task.stuck;
  }

  /** Stops the current task, if there is any. Any thread may call this. */
  public void interrupt() {
    interrupts.incrementAndGet();
    Task task = current;
    if (task != null) {
      stop(task, INTERRUPTED);
    }
  }

  /** Stops the current task, and all later work as soon as it starts. */
  void stopAll(String reason) {
    finalReason = reason;
    Task task = current;
    if (task != null) {
      task.stop(reason);
    }
  }

  /** What throws once an interrupt has come after now, even between two pieces of work. */
  public Runnable guardFromNow() {
    int before = interrupts.get();
    return () -> {
      if (interrupts.get() != before) {
        throw Failure.usage(INTERRUPTED);
      }
    };
  }

  private void timed(Task task, Runnable work) {
    current = task;
    String reason = finalReason;
    if (reason != null) {
      task.stop(reason);
    }
    Duration limit = settings.timeout;
    Thread timer = limit.isZero() ? null : after(limit, () -> stop(task, timedOut(limit)));
    try {
      work.run();
    } finally {
      current = null;
      if (timer != null) {
        timer.interrupt();
      }
    }
  }

  private void stop(Task task, String reason) {
    if (!task.cancellation.isCancelled()) {
      after(GRACE, () -> giveUpIfRunning(task));
    }
    task.stop(reason);
  }

  private void giveUpIfRunning(Task task) {
    if (task.equals(current)) {
      task.stuck = true;
      whenStuck.accept(task.reason);
    }
  }

  private static String timedOut(Duration limit) {
    return "timed out after " + NumberFormats.milliseconds((double) limit.toMillis());
  }

  /** Interrupting the thread cancels the action. */
  private static Thread after(Duration delay, Runnable action) {
    return daemon(
        () -> {
          try {
            Thread.sleep(delay.toMillis());
            action.run();
          } catch (InterruptedException calledOff) {
            // The work is done, and so is this thread.
          }
        });
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "heapql-watchdog");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
