package dev.heapql.gclog;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's log from Java 9 on, at any level of detail. Serial, Parallel and G1 sum up each pause
 * in a line. ZGC sums up each cycle, but lists its pauses apart. Shenandoah only lists phases, so
 * its cycle is known to be over when the next begins.
 */
final class UnifiedDialect implements Dialect {
  private static final String SHENANDOAH = "Shenandoah";
  private static final Map<String, String> COLLECTORS =
      Map.of(
          "Serial",
          "Serial",
          "Parallel",
          "Parallel",
          "G1",
          "G1",
          "Concurrent Mark Sweep",
          "CMS",
          "The Z Garbage Collector",
          "ZGC",
          SHENANDOAH,
          SHENANDOAH);

  /** What G1 puts in parentheses before the cause. */
  private static final Set<String> YOUNG_KINDS =
      Set.of("Normal", "Mixed", "Prepare Mixed", "Concurrent Start", "Concurrent End");

  /** Figures in parentheses, and all from the first other figure or clause on. */
  private static final Pattern TRIGGER_DETAIL =
      Pattern.compile(" \\([^()]*+\\)|(?:(?: of)? \\d|[,.]).*");

  /** ZGC runs two cycles at once at most; this only bounds what a strange log can make us keep. */
  private static final int MAX_OPEN_CYCLES = 16;

  private final Consumer<GcEvent> events;
  private final Decorators decorators = new Decorators();
  private final Map<Long, Double> zgcPauses = new HashMap<>();
  private @Nullable Long zgcCapacity;
  private @Nullable String collector;
  private @Nullable String trigger;
  private @Nullable EventDraft shenandoahCycle;
  private long shenandoahId = -1;

  UnifiedDialect(Consumer<GcEvent> events) {
    this.events = events;
  }

  /** A line about one collection: {@code GC(id)} is at {@code start}, and then {@code message}. */
  private record Line(String text, long number, int start, long id, int message) {
    boolean says(String words) {
      return text.startsWith(words, message);
    }

    int arrow() {
      return text.indexOf("->", message);
    }

    @Nullable Double trailingMillis() {
      return new Cursor(text, text.lastIndexOf(' ') + 1).millis();
    }
  }

  @Override
  public boolean read(String text, long lineNumber) {
    int start = text.indexOf("GC(");
    Cursor cursor = new Cursor(text, start + "GC(".length());
    Long id = start < 0 ? null : cursor.countOf(") ");
    if (id == null) {
      return readTrigger(text) || readStartUp(text);
    }
    boolean ofOneGeneration = cursor.accept("Y: ") || cursor.accept("y: ") || cursor.accept("O: ");
    Line line = new Line(text, lineNumber, start, id, cursor.position());
    if (line.says("Concurrent reset")) {
      collector = SHENANDOAH;
    }
    if (SHENANDOAH.equals(collector)) {
      return readShenandoahPhase(line);
    }
    if (line.says("Pause ")) {
      return line.arrow() < 0 ? readZgcPause(line) : readPause(line);
    }
    if (cursor.accept("Max Capacity: ")) {
      zgcCapacity = cursor.size();
      return true;
    }
    return !ofOneGeneration && readZgcCycle(line);
  }

  @Override
  public void finish() {
    if (shenandoahCycle != null) {
      events.accept(shenandoahCycle.finish());
      shenandoahCycle = null;
    }
  }

  /** {@code Using G1}: a JVM has started, perhaps not the first in this file. */
  private boolean readStartUp(String text) {
    int using = text.indexOf("Using ");
    String name = using < 0 ? null : COLLECTORS.get(text.substring(using + "Using ".length()));
    if (name == null) {
      return false;
    }
    finish();
    collector = name;
    zgcCapacity = null;
    zgcPauses.clear();
    decorators.startUp(text, using);
    return true;
  }

  /** {@code Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(64M) 4.803ms} */
  private boolean readPause(Line line) {
    EventDraft event = draft(line);
    if (event.readChange(line.text(), line.arrow()) == null) {
      return false;
    }
    int figures = line.text().lastIndexOf(' ', line.arrow());
    int kindStart = line.message() + "Pause".length();
    int parenthesis = line.text().indexOf(" (", kindStart);
    int kindEnd = parenthesis < 0 ? figures : Math.min(parenthesis, figures);
    String kind = line.text().substring(kindStart, kindEnd).strip();
    Cursor labels = new Cursor(line.text(), kindEnd);
    String label = labels.parenthesized();
    if (label != null && YOUNG_KINDS.contains(label)) {
      kind = label.equals("Mixed") ? label : kind;
      label = labels.parenthesized();
    }
    event.cause = label;
    event.collector = (collector == null ? "" : collector + " ") + kind.toLowerCase(Locale.ROOT);
    event.pause = line.trailingMillis();
    event.duration = event.pause;
    events.accept(event.finish());
    return true;
  }

  /** {@code Pause Mark Start 0.011ms} */
  private boolean readZgcPause(Line line) {
    Double millis = line.trailingMillis();
    if (millis == null) {
      return false;
    }
    if (zgcPauses.size() > MAX_OPEN_CYCLES) {
      zgcPauses.clear();
    }
    zgcPauses.merge(line.id(), millis, (a, b) -> Cursor.toNanosecond(a + b));
    return true;
  }

  /** {@code Major Collection (Warmup) 8M(12%)->14M(22%) 0.006s} */
  private boolean readZgcCycle(Line line) {
    Cursor cursor = new Cursor(line.text(), line.message());
    String kind;
    if (cursor.accept("Garbage Collection")) {
      kind = "ZGC";
    } else if (cursor.accept("Major Collection")) {
      kind = "ZGC major";
    } else if (cursor.accept("Minor Collection")) {
      kind = "ZGC minor";
    } else {
      return false;
    }
    EventDraft event = draft(line);
    if (line.arrow() < 0 || event.readChange(line.text(), line.arrow()) == null) {
      return false;
    }
    event.collector = kind;
    event.cause = cursor.parenthesized();
    event.total = zgcCapacity;
    event.pause = zgcPauses.remove(line.id());
    event.duration = line.trailingMillis();
    events.accept(event.finish());
    return true;
  }

  /** {@code Trigger (Young): Free (4352K) is below minimum threshold (6553K)} */
  private boolean readTrigger(String text) {
    int index = text.indexOf("Trigger");
    boolean isShenandoahs = SHENANDOAH.equals(collector) || text.contains("[gc");
    if (index < 0 || !isShenandoahs) {
      return false;
    }
    Cursor cursor = new Cursor(text, index + "Trigger".length());
    cursor.parenthesized();
    if (!cursor.accept(": ")) {
      return false;
    }
    // Without its figures, a trigger is one of a few, and so can be grouped by.
    String reason = text.substring(cursor.position());
    trigger =
        reason.contains("System.gc()")
            ? "System.gc()"
            : TRIGGER_DETAIL.matcher(reason).replaceAll("");
    return true;
  }

  /** {@code Concurrent cleanup 27M->25M(64M) 0.014ms}, or any other phase. */
  private boolean readShenandoahPhase(Line line) {
    boolean isPause = line.says("Pause ");
    Double millis = line.trailingMillis();
    if (millis == null || !(isPause || line.says("Concurrent ") || line.says("Coalescing "))) {
      return false;
    }
    EventDraft cycle = shenandoahCycle;
    if (cycle == null || line.id() != shenandoahId) {
      finish();
      cycle = draft(line);
      cycle.cause = trigger;
      cycle.collector = SHENANDOAH + " concurrent";
      shenandoahCycle = cycle;
      shenandoahId = line.id();
    }
    if (line.says("Pause Full") || line.says("Pause Degenerated")) {
      cycle.collector = SHENANDOAH + (line.says("Pause Full") ? " full" : " degenerated");
    }
    if (line.arrow() >= 0) {
      cycle.readChange(line.text(), line.arrow());
    }
    cycle.addDuration(millis);
    cycle.addPause(isPause ? millis : null);
    return true;
  }

  private EventDraft draft(Line line) {
    EventDraft event = new EventDraft(line.number(), GcRuntime.HOTSPOT);
    decorators.stamp(event, line.text(), line.start());
    return event;
  }
}
