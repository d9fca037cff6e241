package dev.heapql.spark;

import dev.heapql.Cancellation;
import java.time.Duration;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * Cancels a query once its task is killed, or its time is up. It polls, because by default Spark
 * only sets a flag on a task that it kills, and neither interrupts it nor tells a listener.
 */
final class TaskWatchdog implements AutoCloseable {
  private static final long POLL_MILLIS = 100;

  private final Cancellation cancellation = new Cancellation();
  private final long startNanos = System.nanoTime();
  private final TaskContext task;
  private final @Nullable Duration timeout;
  private final Thread thread;
  private volatile boolean timedOut;

  TaskWatchdog(TaskContext task, @Nullable Duration timeout) {
    this.task = task;
    this.timeout = timeout;
    this.thread = new Thread(this::watch, "heapql-watchdog");
    thread.setDaemon(true);
    thread.start();
  }

  Cancellation cancellation() {
    return cancellation;
  }

  boolean timedOut() {
    return timedOut;
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void watch() {
    try {
      while (!task.isInterrupted() && !timedOut) {
        Thread.sleep(POLL_MILLIS);
        timedOut = timeout != null && elapsed().compareTo(timeout) >= 0;
      }
      cancellation.cancel();
    } catch (InterruptedException e) {
      // The query has ended.
    }
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
