package dev.heapql.work;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on the threads of the current job. Tasks start in order. */
public final class Parallel {
  /** About a millisecond of work, for most loops over objects. */
  public static final int BLOCK = 1 << 15;

  // Unbounded, as a task may wait for a stage whose builder needs worker threads of its own.
  private static final ExecutorService HELPERS = Executors.newCachedThreadPool(Parallel::daemon);

  private Parallel() {}

  /** Work on the numbers from {@code from} up to, but without, {@code to}. */
  public interface Block {
    void run(int from, int to);
  }

  /** A {@link Block} with a result. */
  public interface BlockFunction<T> {
    T apply(int from, int to);
  }

  public static void forEach(int tasks, IntConsumer task) {
    forEachWorker(tasks, () -> task);
  }

  /**
   * Runs tasks on thread-confined workers, which may therefore keep state.
   *
   * @return the workers, for their state to be merged
   */
  public static <W extends IntConsumer> List<W> forEachWorker(int tasks, Supplier<W> newWorker) {
    Job job = Job.current();
    Run<W> run = new Run<>(tasks, newWorker);
    try {
      for (int i = 1; i < Math.min(tasks, job.threads()); i++) {
        HELPERS.execute(() -> run.help(job));
      }
      run.work();
    } catch (RuntimeException | Error e) {
      run.fail(tasks, e);
    }
    return run.finish();
  }

  /** The results of the tasks, in order. */
  public static <T> List<T> map(int tasks, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(tasks, null));
    forEach(tasks, i -> results.set(i, task.apply(i)));
    return results;
  }

  /** Covers the numbers below {@code count} with blocks, which start at multiples of 64. */
  public static void forBlocks(int count, Block block) {
    forEach(blocks(count), i -> block.run(i * BLOCK, blockEnd(i, count)));
  }

  /**
   * Covers the same blocks one after another, on this thread. With the checkpoints between blocks
   * and not inside them, the JIT compiles a block's loop once, and keeps its fields in registers.
   */
  public static void sequentially(int count, Block block) {
    for (int i = 0; i < blocks(count); i++) {
      Job.checkpoint();
      block.run(i * BLOCK, blockEnd(i, count));
    }
  }

  public static <T> List<T> mapBlocks(int count, BlockFunction<T> block) {
    return map(blocks(count), i -> block.apply(i * BLOCK, blockEnd(i, count)));
  }

  public static int blocks(int count) {
    return (int) ((count + (long) BLOCK - 1) / BLOCK);
  }

  public static int blockEnd(int block, int count) {
    return (int) Math.min(count, (block + 1L) * BLOCK);
  }

  public static void all(Runnable... tasks) {
    forEach(tasks.length, i -> tasks[i].run());
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "heapql-worker");
    thread.setDaemon(true);
    // A run reports what its tasks throw. All that is left is an idle thread that lacked memory.
    thread.setUncaughtExceptionHandler((idle, error) -> {});
    return thread;
  }

  /**
   * The state that the threads share. From a task's failure to the end of the run nothing is
   * allocated, so that a run also ends when memory has run out.
   */
  private static final class Run<W extends IntConsumer> {
    private final int tasks;
    private final Supplier<W> newWorker;
    private final AtomicInteger next = new AtomicInteger();
    private final List<W> workers = new CopyOnWriteArrayList<>();

    /** The first task's is thrown, whichever happened first, so that every run agrees. */
    private volatile @Nullable Throwable failure;

    // Guarded by this.
    private int failedTask = Integer.MAX_VALUE;
    private int helpers;
    private boolean isEnding;

    Run(int tasks, Supplier<W> newWorker) {
      this.tasks = tasks;
      this.newWorker = newWorker;
    }

    /** Nobody waits for a helper that comes late, or never. */
    void help(Job job) {
      if (!enter()) {
        return;
      }
      try {
        job.call(this::work);
      } catch (RuntimeException | Error e) {
        fail(tasks, e);
      } finally {
        leave();
      }
    }

    /** A task that is claimed always runs, as later tasks may wait for it. */
    boolean work() {
      int task = tasks;
      try {
        W worker = newWorker.get();
        workers.add(worker);
        for (task = claim(); task < tasks; task = claim()) {
          worker.accept(task);
        }
      } catch (RuntimeException | Error e) {
        fail(task, e);
      }
      return true;
    }

    synchronized void fail(int task, Throwable thrown) {
      if (task < failedTask) {
        failedTask = task;
        failure = thrown;
      }
    }

    List<W> finish() {
      awaitHelpers();
      Throwable thrown = failure;
      if (thrown instanceof Error error) {
        throw error;
      }
      if (thrown != null) {
        throw (RuntimeException) thrown;
      }
      return workers;
    }

    private int claim() {
      Job.progress(next.get(), tasks);
      return failure == null ? next.getAndIncrement() : tasks;
    }

    private synchronized boolean enter() {
      helpers += isEnding ? 0 : 1;
      return !isEnding;
    }

    private synchronized void leave() {
      helpers--;
      notifyAll();
    }

    /** Helpers may still be reading mapped memory, so an interrupt must not cut the wait short. */
    private synchronized void awaitHelpers() {
      isEnding = true;
      boolean interrupted = false;
      while (helpers > 0) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
