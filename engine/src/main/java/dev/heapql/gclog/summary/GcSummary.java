package dev.heapql.gclog.summary;

import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.ProcessId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the collections of one run of a process add up to. It does not grow with their number. */
public final class GcSummary {
  /** How often a cause came up, and the milliseconds of pause that it cost. */
  public record Cause(String name, long collections, double pause) {}

  private static final int MAX_CAUSES = 64;

  private final ProcessId process;
  private final int run;
  private final Pauses pauses = new Pauses();
  private final MemoryFloor memory = new MemoryFloor();
  private final LiveMemory live = new LiveMemory();
  private final Map<String, Cause> causes = new HashMap<>();
  private MemoryTrend growth = new MemoryTrend(Verdict.TOO_FEW, null);
  private @Nullable Double latestTime;
  private boolean isOnlyRun;
  private boolean hasEveryCollection;
  private long collections;
  private @Nullable Long freed;

  private GcSummary(ProcessId process, int run) {
    this.process = process;
    this.run = run;
  }

  /** A summary for each run, in order. The process with the most collections comes first. */
  public static List<GcSummary> of(Iterator<GcEvent> events) {
    Map<ProcessId, List<GcSummary>> processes = new LinkedHashMap<>();
    while (events.hasNext()) {
      GcEvent event = events.next();
      ProcessId process = new ProcessId(event.runtime(), event.pid());
      List<GcSummary> runs = processes.computeIfAbsent(process, unused -> new ArrayList<>());
      if (runs.size() < event.run()) {
        runs.add(new GcSummary(process, event.run()));
      }
      runs.get(runs.size() - 1).add(event);
    }
    processes.values().forEach(runs -> runs.forEach(run -> run.finish(runs.size() == 1)));
    return processes.values().stream()
        .sorted(Comparator.comparingLong(GcSummary::collectionsIn).reversed())
        .flatMap(List::stream)
        .toList();
  }

  /** The process's virtual machine. */
  public GcRuntime runtime() {
    return process.runtime();
  }

  /** The process's id, if the log gives it. */
  public @Nullable Long pid() {
    return process.pid();
  }

  /** Which run of the process this is, from 1. */
  public int run() {
    return run;
  }

  /** Whether the log has all of the run's collections, and not only the slow ones. */
  public boolean hasEveryCollection() {
    return hasEveryCollection;
  }

  /** How many collections there were. */
  public long collections() {
    return collections;
  }

  /** The bytes that they freed, large objects included. Null if the log gives it for none. */
  public @Nullable Long freed() {
    return freed;
  }

  /** For how long they stopped the program. */
  public Pauses pauses() {
    return pauses;
  }

  /** The memory in use after them, old garbage included. */
  public MemoryFloor memory() {
    return memory;
  }

  /** What live memory does. */
  public Verdict verdict() {
    return growth.verdict();
  }

  /** How fast live memory grows. Null if the log has no times, or too few measurements. */
  public @Nullable Double bytesPerMinute() {
    Double slope = growth.slope();
    return slope == null || !memory.isTimed() ? null : slope * Duration.ofMinutes(1).toMillis();
  }

  /** Why they ran, the most frequent cause first. */
  public List<Cause> causes() {
    return causes.values().stream()
        .sorted(Comparator.comparingLong(Cause::collections).reversed().thenComparing(Cause::name))
        .toList();
  }

  /**
   * The summary and a chart, as lines for a terminal this wide. They hold no control characters.
   */
  public List<String> describe(int width) {
    return SummaryText.lines(this, width);
  }

  MemoryTrend growth() {
    return growth;
  }

  boolean isOnlyRun() {
    return isOnlyRun;
  }

  private static long collectionsIn(List<GcSummary> runs) {
    return runs.stream().mapToLong(GcSummary::collections).sum();
  }

  private void finish(boolean isOnlyRun) {
    this.isOnlyRun = isOnlyRun;
    live.finish();
    growth = MemoryTrend.of(live, memory::position);
  }

  private void add(GcEvent event) {
    collections++;
    hasEveryCollection |= event.showsThatAllAreLogged();
    if (event.freed() != null) {
      freed =
          Objects.requireNonNullElse(freed, 0L)
              + event.freed()
              + Objects.requireNonNullElse(event.losFreed(), 0L);
    }
    if (event.pause() != null) {
      pauses.add(event.pause());
    }
    // In Java 8, another thread's line can come between a collection and its time.
    latestTime = event.time() == null ? latestTime : event.time();
    MemoryFloor.Point after =
        event.used() == null ? null : new MemoryFloor.Point(collections, latestTime, event.used());
    if (after != null) {
      memory.add(after);
    }
    live.add(event, after);
    if (event.cause() != null) {
      boolean fits = causes.size() < MAX_CAUSES || causes.containsKey(event.cause());
      String name = fits ? event.cause() : "other";
      causes.merge(
          name,
          new Cause(name, 1, Objects.requireNonNullElse(event.pause(), 0.0)),
          (a, b) -> new Cause(name, a.collections() + b.collections(), a.pause() + b.pause()));
    }
  }
}
