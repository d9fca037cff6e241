package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.Place;
import org.jspecify.annotations.Nullable;

/** A {@link GcEvent} whose fields are still being parsed. */
final class GcEventBuilder {
  final Place location;
  final GcRuntime runtime;
  int run;
  Coverage coverage = Coverage.PARTIAL;

  /** HotSpot's number for the collection. */
  @Nullable Long id;

  /** Milliseconds by a clock that is the same for all files of the log. */
  @Nullable Double clock;

  @Nullable Double time;
  @Nullable String timestamp;
  @Nullable Long pid;
  @Nullable String cause;
  @Nullable String collector;
  @Nullable Long freed;
  @Nullable Long freedObjects;
  @Nullable Long losFreed;
  @Nullable Long used;
  @Nullable Long live;
  @Nullable Long total;
  @Nullable Long freePercent;
  @Nullable Double pause;
  @Nullable Double duration;

  GcEventBuilder(Place location, GcRuntime runtime) {
    this.location = location;
    this.runtime = runtime;
  }

  /**
   * Reads HotSpot's change in memory around the arrow at {@code arrow}: {@code 17M->1M(61M)}, G1's
   * {@code 24M(256M)->4M(256M)} or ZGC's {@code 62M(97%)->12M(19%)}. Each one adds to {@code
   * freed}.
   *
   * @return the rest of the line, or null if there is no such change
   */
  @Nullable LineScanner readChange(String text, int arrow) {
    Long before = new LineScanner(text, text.lastIndexOf(' ', arrow) + 1).size();
    LineScanner rest = new LineScanner(text, arrow + "->".length());
    Long after = rest.size();
    if (before == null || after == null || !rest.accept("(")) {
      return null;
    }
    freed = Math.max(0, before - after) + (freed == null ? 0 : freed);
    used = after;
    Long capacity = rest.size();
    if (capacity == null) {
      Long usedPercent = rest.countOf("%");
      freePercent = usedPercent == null ? null : 100 - usedPercent;
    } else if (capacity > 0) {
      total = capacity;
      freePercent = 100 - (long) (100.0 * after / capacity);
    }
    rest.accept(")");
    return rest;
  }

  void takeSizesOf(GcEventBuilder other) {
    freed = other.freed;
    used = other.used;
    total = other.total;
    freePercent = other.freePercent;
  }

  void addPause(@Nullable Double millis) {
    pause = sum(pause, millis);
  }

  void addDuration(@Nullable Double millis) {
    duration = sum(duration, millis);
  }

  GcEvent finish() {
    return new GcEvent(
        location,
        run,
        coverage,
        time,
        timestamp,
        pid,
        runtime,
        cause,
        collector,
        freed,
        freedObjects,
        losFreed,
        used,
        live,
        total,
        freePercent,
        pause,
        duration);
  }

  private static @Nullable Double sum(@Nullable Double a, @Nullable Double b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return LineScanner.toNanosecond(a + b);
  }
}
