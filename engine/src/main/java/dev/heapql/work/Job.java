package dev.heapql.work;

import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work that a thread is doing on a caller's behalf.
 *
 * <p>Reading any property may start a stage of the index, so the job is a thread-local, and not a
 * parameter of every method. {@link Parallel} passes it on to its worker threads.
 */
public final class Job {
  private static final ThreadLocal<@Nullable Job> CURRENT = new ThreadLocal<>();
  private static final Lifetime UNENDING = new Lifetime(IllegalStateException::new);
  private static final Job DEFAULT =
      new Job(Runtime.getRuntime().availableProcessors(), () -> {}, (stage, fraction) -> {});

  /** A power of two. Looking up the job once in so many steps costs nothing measurable. */
  private static final int STEPS_PER_CHECKPOINT = 1 << 12;

  private final int threads;
  private final Runnable throwIfCancelled;
  private final Listener listener;
  private final Lifetime lifetime;
  private final @Nullable String stage;
  private volatile double phaseStart;
  private volatile double phaseEnd;

  /** Receives the progress of a stage, from 0 to 1. */
  public interface Listener {
    void progress(String stage, double fraction);
  }

  /** Makes a job that ends when {@code throwIfCancelled} throws. */
  public Job(int threads, Runnable throwIfCancelled, Listener listener) {
    this(threads, throwIfCancelled, listener, UNENDING);
  }

  /** The same, for work on resources that must outlive it. */
  public Job(int threads, Runnable throwIfCancelled, Listener listener, Lifetime lifetime) {
    this(threads, throwIfCancelled, listener, lifetime, null);
  }

  private Job(
      int threads,
      Runnable throwIfCancelled,
      Listener listener,
      Lifetime lifetime,
      @Nullable String stage) {
    this.threads = threads;
    this.throwIfCancelled = throwIfCancelled;
    this.listener = listener;
    this.lifetime = lifetime;
    this.stage = stage;
  }

  public static Job current() {
    return Objects.requireNonNullElse(CURRENT.get(), DEFAULT);
  }

  public int threads() {
    return threads;
  }

  public Lifetime lifetime() {
    return lifetime;
  }

  public boolean isStopped() {
    try {
      throwIfCancelled.run();
      return false;
    } catch (Cancelled e) {
      return true;
    }
  }

  /**
   * A job on other resources, which stops with this one, or sooner. It reports no progress, as
   * several may run at once.
   */
  public Job child(int childThreads, Lifetime childLifetime, BooleanSupplier isCalledOff) {
    Runnable throwIfEitherStopped =
        () -> {
          throwIfCancelled.run();
          if (isCalledOff.getAsBoolean()) {
            throw new Cancelled();
          }
        };
    return new Job(childThreads, throwIfEitherStopped, (name, fraction) -> {}, childLifetime);
  }

  /** Reports progress through work that spans several calls, and so is no {@link #stage}. */
  public void report(String name, double fraction) {
    listener.progress(name, fraction);
  }

  /** Does some work as this job. Its lifetime cannot end meanwhile. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    Job outer = CURRENT.get();
    if (equals(outer)) {
      return work.get();
    }
    // Nested calls skip the count, which all threads share.
    boolean isOutermost = outer == null || !outer.lifetime.equals(lifetime);
    if (isOutermost) {
      lifetime.acquire();
    }
    try {
      CURRENT.set(this);
      return work.get();
    } finally {
      CURRENT.set(outer);
      if (isOutermost) {
        lifetime.release();
      }
    }
  }

  /** Throws if the job should stop. */
  public static void checkpoint() {
    current().throwIfCancelled.run();
  }

  /** A checkpoint for the steps of a hot loop: it acts on one step in a few thousand. */
  public static void checkpoint(long step) {
    if ((step & (STEPS_PER_CHECKPOINT - 1)) == 0) {
      checkpoint();
    }
  }

  /** As {@link #checkpoint(long)}, and reports the step as progress through the current phase. */
  public static void checkpoint(long step, long steps) {
    if ((step & (STEPS_PER_CHECKPOINT - 1)) == 0) {
      progress(step, steps);
    }
  }

  /** Throws if the job should stop, and reports progress through the current phase. */
  public static void progress(long done, long total) {
    Job job = current();
    job.throwIfCancelled.run();
    if (job.stage != null && done < total) {
      job.listener.progress(
          job.stage, job.phaseStart + (job.phaseEnd - job.phaseStart) * done / total);
    }
  }

  /** Starts the next phase of the current stage, which will bring it to at least a fraction. */
  public static void phase(double end) {
    Job job = current();
    job.phaseStart = job.phaseEnd;
    job.phaseEnd = Math.max(job.phaseEnd, end);
  }

  /** Does some work as a stage whose progress is reported. */
  public static <T> T stage(String name, Supplier<T> work) {
    Job outer = current();
    outer.listener.progress(name, 0);
    try {
      return new Job(outer.threads, outer.throwIfCancelled, outer.listener, outer.lifetime, name)
          .call(work);
    } finally {
      outer.listener.progress(name, 1);
    }
  }
}
