package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Adds up Shenandoah's phases, in either of HotSpot's formats. It logs no line for a whole cycle,
 * so one is known to be over only when the next begins.
 */
final class ShenandoahCycles {
  static final String NAME = "Shenandoah";

  /** Figures in parentheses, and all from the first other figure or clause on. */
  private static final Pattern TRIGGER_DETAIL =
      Pattern.compile(" \\([^()]*+\\)|(?:(?: of)? \\d|[,.]).*");

  private static final List<String> FREEING_PHASES =
      List.of("Concurrent cleanup", "Pause Degenerated", "Pause Full");

  private final Dialect.Listener listener;
  private @Nullable String trigger;
  private @Nullable GcEventBuilder cycle;
  private boolean ofOneGeneration;
  private boolean upgradesToFull;

  /** Whether the cycle has started to evacuate, and has yet to free the regions that it emptied. */
  private boolean isEvacuating;

  ShenandoahCycles(Dialect.Listener listener) {
    this.listener = listener;
  }

  /** The cycle whose phases are being read. */
  @Nullable GcEventBuilder current() {
    return cycle;
  }

  /** {@code Trigger (Young): Free (4352K) is below minimum threshold (6553K)}, from an index. */
  boolean readTrigger(String text, int index) {
    LineScanner scanner = new LineScanner(text, index + "Trigger".length());
    scanner.parenthesized();
    if (!scanner.accept(": ")) {
      return false;
    }
    // Without its figures, a trigger is one of a few, and so can be grouped by.
    String reason = text.substring(scanner.position());
    trigger =
        reason.contains("System.gc()")
            ? "System.gc()"
            : TRIGGER_DETAIL.matcher(reason).replaceAll("");
    return true;
  }

  /** The next pause collects the whole heap, though it keeps the name of a degenerated one. */
  void upgradeToFull() {
    upgradesToFull = true;
  }

  /**
   * Adds a phase such as {@code Concurrent cleanup 27M->25M(64M)} to the current cycle.
   *
   * @param newCycle makes the cycle, if this is its first phase
   */
  void add(String phase, double millis, Supplier<GcEventBuilder> newCycle) {
    GcEventBuilder event = cycle == null ? begin(newCycle.get()) : cycle;
    int arrow = phase.indexOf("->");
    if (arrow >= 0) {
      event.readChange(phase, arrow);
    }
    event.addDuration(millis);
    event.addPause(phase.startsWith("Pause ") ? millis : 0);
    if (phase.startsWith("Concurrent strong roots") || phase.startsWith("Concurrent evacuation")) {
      isEvacuating = true;
    } else if (FREEING_PHASES.stream().anyMatch(phase::startsWith)) {
      isEvacuating = false;
    }
    ofOneGeneration |= phase.contains("(Young)") || phase.contains("(Old)");
    if (phase.startsWith("Pause Full") || (upgradesToFull && phase.startsWith("Pause "))) {
      upgradesToFull = false;
      event.collector = NAME + " full";
      ofOneGeneration = false;
    } else if (phase.startsWith("Pause Degenerated")) {
      event.collector = NAME + " degenerated";
    } else if (phase.startsWith("Pause Final Mark (Old)")) {
      event.coverage = Coverage.OLD_MARKED;
    }
  }

  /** Reports the current cycle, if there is one. */
  void finish() {
    if (cycle != null) {
      // The figure of a cycle that the JVM's exit cut short still has all the garbage in it.
      if (!ofOneGeneration && !isEvacuating && cycle.used != null) {
        cycle.coverage = Coverage.WHOLE_HEAP;
      }
      listener.collection(cycle);
      cycle = null;
    }
  }

  private GcEventBuilder begin(GcEventBuilder event) {
    event.cause = trigger;
    event.collector = NAME + " concurrent";
    ofOneGeneration = false;
    isEvacuating = false;
    cycle = event;
    return event;
  }
}
