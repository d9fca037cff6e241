package dev.heapql.cli.run;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Builds the index in the background, and has the dump's classes ready for completion. */
public final class Indexer {
  private final Heap heap;
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Map<String, Long>> instanceCounts = new CompletableFuture<>();
  private final Thread thread = new Thread(this::build, "heapql-indexer");

  public Indexer(Heap heap) {
    this.heap = heap;
    if (heap.file().isPresent()) {
      thread.setDaemon(true);
      thread.start();
    } else {
      instanceCounts.complete(Map.of());
    }
  }

  private void build() {
    try {
      instanceCounts.complete(heap.instanceCounts());
      heap.buildIndex(cancellation);
    } catch (RuntimeException | VirtualMachineError e) {
      // The first query that needs the failed stage will meet the same fault, and report it.
      instanceCounts.complete(Map.of());
    }
  }

  /**
   * Each class with its number of instances, the most numerous first. Empty until they are read.
   */
  public Map<String, Long> instanceCounts() {
    return instanceCounts.getNow(Map.of());
  }

  /** As {@link #instanceCounts()}, after a short wait for them. */
  public Map<String, Long> instanceCounts(Duration timeout) {
    return instanceCounts
        .copy()
        .completeOnTimeout(Map.of(), timeout.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Waits until the index is whole, or its building has failed or been stopped. */
  public void awaitEnd() throws InterruptedException {
    thread.join();
  }

  /** Stops the work, and tells whether there was any. */
  public boolean stop() {
    boolean wasWorking = thread.isAlive() && !cancellation.isCancelled();
    cancellation.cancel();
    return wasWorking;
  }
}
