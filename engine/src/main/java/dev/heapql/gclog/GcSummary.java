package dev.heapql.gclog;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one process's collections add up to. Its size does not grow with their number. */
public final class GcSummary {
  /** How often a cause came up, and the milliseconds of pause that it cost. */
  public record Cause(String name, long collections, double pause) {}

  private record ProcessKey(GcRuntime runtime, @Nullable Long pid) {}

  private static final int MAX_CAUSES = 64;

  private final ProcessKey process;
  private final Pauses pauses = new Pauses();
  private final MemoryFloor memory = new MemoryFloor();
  private final Map<String, Cause> causes = new HashMap<>();
  private long collections;
  private long freed;

  private GcSummary(ProcessKey process) {
    this.process = process;
  }

  /** A summary for each process, the one with the most collections first. */
  public static List<GcSummary> of(Iterator<GcEvent> events) {
    Map<ProcessKey, GcSummary> summaries = new LinkedHashMap<>();
    events.forEachRemaining(
        event ->
            summaries
                .computeIfAbsent(new ProcessKey(event.runtime(), event.pid()), GcSummary::new)
                .add(event));
    return summaries.values().stream()
        .sorted(Comparator.comparingLong(GcSummary::collections).reversed())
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

  /** How many collections there were. */
  public long collections() {
    return collections;
  }

  /** The bytes that they freed, large objects included. */
  public long freed() {
    return freed;
  }

  /** For how long they stopped the program. */
  public Pauses pauses() {
    return pauses;
  }

  /** The memory in use after them, with its trend and rate. */
  public MemoryFloor memory() {
    return memory;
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

  private void add(GcEvent event) {
    collections++;
    freed += Objects.requireNonNullElse(event.freed(), 0L);
    freed += Objects.requireNonNullElse(event.losFreed(), 0L);
    if (event.pause() != null) {
      pauses.add(event.pause());
    }
    if (event.used() != null) {
      memory.add(new MemoryFloor.Point(collections, event.time(), event.used()));
    }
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
