package dev.heapql.gclog.summary;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.summary.MemoryFloor.Point;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a run's live set from its collections.
 *
 * <p>Memory in use after a young collection includes all the garbage of the old generation, and so
 * rises in a healthy program too. Only a collection of the old generation gives a measurement: the
 * lowest memory in use from then until the next one. That is the figure of a full collection
 * itself, but a concurrent marking is followed by the sweep or the mixed collections that free.
 * Where the collector tells what it found alive, that is taken instead.
 */
final class LiveMemory {
  /** The causes of a collection that the program waits for because it cannot allocate. */
  private static final Set<String> ALLOCATION_FAILURES =
      Set.of(
          "Allocation Failure",
          "Ergonomics",
          "G1 Compaction Pause",
          "G1 Evacuation Pause",
          "G1 Humongous Allocation",
          "Allocation Stall",
          "Handle Allocation Failure",
          "Alloc",
          "GC_BEFORE_OOM");

  /** Survivor spaces and eden can stay empty in a heap that is full. */
  private static final int MOST_FREE_PERCENT_WHEN_FULL = 30;

  private static final double MOST_FREED_SHARE_WHEN_FULL = 0.02;

  /** A JVM tries twice before it throws {@code OutOfMemoryError}, the second time harder. */
  private static final int FUTILE_COLLECTIONS_WHEN_FULL = 2;

  private final MemoryFloor measurements = new MemoryFloor();
  private final MemoryFloor afterWholeHeap = new MemoryFloor();
  private MemoryFloor afterMarking = new MemoryFloor();
  private boolean lastWasOfWholeHeap;
  private Coverage cycle = Coverage.PARTIAL;
  private @Nullable Point lowestOfCycle;
  private @Nullable Point first;
  private @Nullable Point last;
  private @Nullable Point lastFull;
  private int futileInARow;

  /** Takes the next collection, with the memory in use after it if the log tells that. */
  void add(GcEvent event, @Nullable Point after) {
    if (event.coverage() != Coverage.PARTIAL) {
      endCycle();
      cycle = event.coverage();
    }
    if (after == null) {
      return;
    }
    first = first == null ? after : first;
    last = after;
    if (cycle == Coverage.PARTIAL || event.coverage() == Coverage.OLD_MARKED) {
      return;
    }
    Point measured =
        event.live() == null ? after : new Point(after.collection(), after.time(), event.live());
    if (lowestOfCycle == null || measured.used() < lowestOfCycle.used()) {
      lowestOfCycle = measured;
    }
    if (event.coverage() == Coverage.WHOLE_HEAP) {
      futileInARow = isFutile(event) ? futileInARow + 1 : 0;
      lastFull = futileInARow >= FUTILE_COLLECTIONS_WHEN_FULL ? after : lastFull;
    }
  }

  /** Ends the run. What its last marking found may not have been freed yet, so that is left out. */
  void finish() {
    if (cycle == Coverage.WHOLE_HEAP) {
      endCycle();
    }
  }

  /** One for each collection of the old generation, until there are too many to keep. */
  MemoryFloor measurements() {
    return measurements;
  }

  /** Those of the measurements that a collection of the whole heap gave. */
  MemoryFloor afterWholeHeap() {
    return afterWholeHeap;
  }

  /** The last series of those that followed a concurrent marking, with none of the others in it. */
  MemoryFloor afterMarking() {
    return afterMarking;
  }

  /** The run's first collection of any kind. */
  @Nullable Point first() {
    return first;
  }

  /** The run's last collection of any kind. */
  @Nullable Point last() {
    return last;
  }

  /** The last collection that found the heap full of live objects. */
  @Nullable Point lastFull() {
    return lastFull;
  }

  private void endCycle() {
    if (lowestOfCycle == null) {
      return;
    }
    boolean isOfWholeHeap = cycle == Coverage.WHOLE_HEAP;
    if (lastWasOfWholeHeap && !isOfWholeHeap) {
      // That collection freed what the markings before it had left behind.
      afterMarking = new MemoryFloor();
    }
    measurements.add(lowestOfCycle);
    (isOfWholeHeap ? afterWholeHeap : afterMarking).add(lowestOfCycle);
    lastWasOfWholeHeap = isOfWholeHeap;
    lowestOfCycle = null;
  }

  private static boolean isFutile(GcEvent event) {
    return (event.cause() == null || ALLOCATION_FAILURES.contains(event.cause()))
        && event.freePercent() != null
        && event.freePercent() <= MOST_FREE_PERCENT_WHEN_FULL
        && event.freed() != null
        && event.used() != null
        && event.freed() <= MOST_FREED_SHARE_WHEN_FULL * event.used();
  }
}
