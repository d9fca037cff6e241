package dev.heapql.benchmarks;

import dev.heapql.HeapOptions;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;

/**
 * Does what {@link LibraryRun} does on one thread, samples that thread's stack, and reports the
 * time in each {@link Pass}. It too uses only the public API.
 */
public final class SampledRun {
  private static final long PERIOD_NANOS = 1_500_000;
  private static final String NO_STAGE = "no stage";

  private final Thread worker = Thread.currentThread();

  /** A stage may need another, so they nest. The innermost is first. */
  private final Deque<String> stages = new ConcurrentLinkedDeque<>();

  private final Map<Pass, Double> seconds = new LinkedHashMap<>();
  private volatile boolean isDone;

  private SampledRun() {}

  /** Takes what {@link LibraryRun} does. */
  public static void main(String[] arguments) throws InterruptedException {
    SampledRun run = new SampledRun();
    Thread sampler = new Thread(run::sampleUntilDone, "sampler");
    sampler.setDaemon(true);
    sampler.start();
    LibraryRun.time(arguments, HeapOptions.defaults().withThreads(1).withProgress(run::follow));
    run.isDone = true;
    sampler.join();
    System.err.print(new PassTimes(run.seconds).toMessages());
  }

  private void follow(String stage, double fraction) {
    if (fraction == 1) {
      stages.remove(stage);
    } else if (!stages.contains(stage)) {
      stages.push(stage);
    }
  }

  /**
   * A sample waits for the thread's next safepoint, which a compiled loop may put off for long. So
   * each counts for all the time since the last.
   */
  private void sampleUntilDone() {
    long last = System.nanoTime();
    while (!isDone) {
      LockSupport.parkNanos(PERIOD_NANOS);
      String stage = Objects.requireNonNullElse(stages.peek(), NO_STAGE);
      Pass pass = Pass.of(stage, worker.getStackTrace());
      long now = System.nanoTime();
      seconds.merge(pass, (now - last) / 1e9, Double::sum);
      last = now;
    }
  }
}
