package dev.heapql.watch;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks that objects can be collected, by LeakCanary's method: it holds each one weakly, forces
 * collection, and if any survives, dumps the heap to find what holds it.
 *
 * <pre>{@code
 * LeakWatcher.assertCollected(() -> {
 *   Session session = server.open();
 *   session.close();
 *   return session;
 * });
 * }</pre>
 *
 * <p>Only a strong path is a leak: an object that is softly held passes. A local variable is a
 * strong path, so make the object in a method or lambda that has returned by the time of the check.
 * A watcher is safe for use by many threads.
 */
public final class LeakWatcher {
  /** The system property that names a folder for {@link #keepDumpsIn}, for every watcher. */
  public static final String KEEP_DUMPS_PROPERTY = "heapql.watch.dumps";

  private static final Duration DEFAULT_TIMEOUT = Duration.ofMillis(500);
  private static final long MILLIS_BETWEEN_COLLECTIONS = 100;

  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Queue<Watch> watches = new ConcurrentLinkedQueue<>();
  private final List<Watch> ignoredHolders = new CopyOnWriteArrayList<>();
  private volatile Duration timeout = DEFAULT_TIMEOUT;
  private volatile @Nullable Path keptDumps;

  /** Makes a watcher that watches nothing yet. */
  public LeakWatcher() {
    String folder = System.getProperty(KEEP_DUMPS_PROPERTY, "");
    keptDumps = folder.isEmpty() ? null : Path.of(folder);
  }

  /**
   * Runs a scenario, and checks that the object which it returns can then be collected.
   *
   * @throws AssertionError with the leak trace, if it cannot
   */
  public static void assertCollected(Supplier<?> scenario) {
    LeakWatcher watcher = new LeakWatcher();
    // This frame holds the scenario, and so whatever that captures.
    watcher.ignoreHolder(scenario);
    watcher.watch(scenario.get());
    watcher.assertAllCollected();
  }

  /** Expects an object to be collected by the next check, and returns it. */
  public <T> T watch(T object) {
    return watch(object, "");
  }

  /**
   * As {@link #watch(Object)}, with a description for the failure, such as {@code "the closed
   * session"}.
   */
  public <T> T watch(T object, String description) {
    watches.add(new Watch(requireNonNull(object, "cannot watch null"), description, collected));
    return object;
  }

  /** Says that paths through an object are no leaks, as it is itself about to be released. */
  public LeakWatcher ignoreHolder(Object holder) {
    ignoredHolders.add(new Watch(requireNonNull(holder, "cannot ignore null"), "", null));
    return this;
  }

  /** Sets how long other threads have to release an object. The default is half a second. */
  public LeakWatcher waitUpTo(Duration time) {
    timeout = requireNonNull(time);
    return this;
  }

  /** Keeps the dump of a failed check in a folder, under a new name. By default it is removed. */
  public LeakWatcher keepDumpsIn(Path folder) {
    keptDumps = requireNonNull(folder);
    return this;
  }

  /**
   * Checks the objects that have been watched since the last check.
   *
   * @throws AssertionError with the leak trace of each that is still strongly reachable
   */
  public void assertAllCollected() {
    Set<Watch> pending = new LinkedHashSet<>();
    for (Watch watch = watches.poll(); watch != null; watch = watches.poll()) {
      pending.add(watch);
    }
    awaitCollection(pending);
    if (!pending.isEmpty()) {
      new SurvivorAnalysis(List.copyOf(pending), ignoredHolders, keptDumps).failIfLeaked();
    }
  }

  /** Removes the watches whose objects are collected within the timeout. */
  private void awaitCollection(Set<Watch> pending) {
    long start = System.nanoTime();
    while (!pending.isEmpty()) {
      System.gc();
      // References are cleared before they are queued, and a concurrent check may drain the queue.
      pending.removeIf(watch -> watch.refersTo(null));
      boolean late = Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0;
      if (!pending.isEmpty() && (late || !awaitQueue())) {
        return;
      }
    }
  }

  /** Pauses until an object is collected or it is time to try again. False if interrupted. */
  private boolean awaitQueue() {
    try {
      Reference<?> gone = collected.remove(MILLIS_BETWEEN_COLLECTIONS);
      while (gone != null) {
        gone = collected.poll();
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
