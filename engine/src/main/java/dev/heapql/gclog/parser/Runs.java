package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.ProcessId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the runs of each process. One ends where a JVM starts, or where time goes back. */
final class Runs {
  /** Collections that overlap may be logged this many milliseconds out of order. */
  private static final double MAX_DISORDER = 1000;

  private static final class Run {
    int number;
    boolean ended = true;
    double latest;

    /** A young collection may end after a full one that it started, so the two are kept apart. */
    final Map<Coverage, Long> lastIds = new EnumMap<>(Coverage.class);
  }

  private final Map<ProcessId, Run> current = new HashMap<>();

  /** The number of the run that the next collection belongs to, from 1. */
  int numberOf(GcEventBuilder event) {
    Run run = runOf(event);
    // A cycle that was abandoned has no sizes, and is reported late.
    Double time = event.used == null ? null : event.time;
    if (run.ended || (time != null && wentBack(run.latest, time))) {
      run.number++;
      run.ended = false;
      run.latest = Double.NEGATIVE_INFINITY;
      run.lastIds.clear();
    }
    if (time != null) {
      run.latest = Math.max(run.latest, time);
    }
    return run.number;
  }

  /** Whether the run has already got as far as this collection's id, as one JVM never does. */
  boolean repeatsId(GcEventBuilder event) {
    Long id = event.id;
    if (id == null || !event.finish().isWholeCollection()) {
      return false;
    }
    Long last = runOf(event).lastIds.put(event.coverage, id);
    return last != null && id <= last;
  }

  /** Ends the run of the JVM with this id, and that of a JVM whose id is not logged. */
  void jvmStarted(@Nullable Long pid) {
    end(new ProcessId(GcRuntime.HOTSPOT, pid));
    end(new ProcessId(GcRuntime.HOTSPOT, null));
  }

  void endAll() {
    current.keySet().forEach(this::end);
  }

  private Run runOf(GcEventBuilder event) {
    return current.computeIfAbsent(new ProcessId(event.runtime, event.pid), id -> new Run());
  }

  private void end(ProcessId process) {
    Run run = current.get(process);
    if (run != null) {
      run.ended = true;
    }
  }

  private static boolean wentBack(double latest, double time) {
    return latest - time > Math.min(MAX_DISORDER, Math.abs(latest) / 2);
  }
}
