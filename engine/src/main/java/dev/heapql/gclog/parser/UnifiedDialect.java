package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.Place;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's unified logging ({@code -Xlog:gc}), from Java 9 on, at any level of detail. Serial,
 * Parallel, CMS and G1 sum up each pause in a line. {@link ZgcCycles} and {@link ShenandoahCycles}
 * add up the lines of the others.
 */
final class UnifiedDialect implements Dialect {
  private static final Map<String, String> COLLECTORS =
      Map.ofEntries(
          Map.entry("Serial", "Serial"),
          Map.entry("Parallel", "Parallel"),
          Map.entry("G1", "G1"),
          Map.entry("Concurrent Mark Sweep", "CMS"),
          Map.entry("The Z Garbage Collector", "ZGC"),
          Map.entry(ShenandoahCycles.NAME, ShenandoahCycles.NAME));

  /** What G1 puts in parentheses before the cause. */
  private static final Set<String> YOUNG_KINDS =
      Set.of("Normal", "Mixed", "Prepare Mixed", "Concurrent Start", "Concurrent End");

  /** Pauses nest two deep at most; this only bounds what a strange log can make us keep. */
  private static final int MAX_OPEN_PAUSES = 16;

  private final Listener listener;
  private final Decorators decorators = new Decorators();
  private final CollectionIds ids;
  private final ZgcCycles zgc;
  private final ShenandoahCycles shenandoah;

  /** By id, the pauses whose start has been logged, but not yet their length. */
  private final Map<Long, Place> openPauses = new LinkedHashMap<>();

  private @Nullable String collector;

  UnifiedDialect(Listener listener) {
    this.listener = listener;
    this.ids = new CollectionIds(listener);
    this.zgc = new ZgcCycles(listener);
    this.shenandoah = new ShenandoahCycles(listener);
  }

  @Override
  public boolean read(String text, Place place) {
    int start = text.indexOf("GC(");
    LineScanner scanner = new LineScanner(text, start + "GC(".length());
    Long id = start < 0 ? null : scanner.countOf(")");
    if (id == null) {
      return readTrigger(text) || readStartUp(text);
    }
    if (!scanner.accept(" ")) {
      return false;
    }
    // Generational ZGC says which generation a line is about.
    boolean ofOneGeneration =
        scanner.accept("Y: ") || scanner.accept("y: ") || scanner.accept("O: ");
    UnifiedLine line = new UnifiedLine(text, place, decorators, start, id, scanner.position());
    ids.see(id, place);
    if (line.says("Pause ")) {
      return readPause(line);
    }
    if (line.says("Degenerated GC upgrading to Full GC")) {
      shenandoah.upgradeToFull();
      return true;
    }
    if (line.says("Concurrent reset")) {
      collector = ShenandoahCycles.NAME;
    }
    if (!ofOneGeneration && isShenandoah()) {
      return (line.says("Concurrent ") || line.says("Coalescing ")) && readShenandoahPhase(line);
    }
    return zgc.read(line);
  }

  @Override
  public void finish() {
    shenandoah.finish();
    zgc.finish();
    reportOpenPauses();
  }

  /** {@code Using G1}: a JVM has started, perhaps not the first in this file. */
  private boolean readStartUp(String text) {
    int using = text.indexOf("Using ");
    String name = using < 0 ? null : COLLECTORS.get(text.substring(using + "Using ".length()));
    if (name == null) {
      return false;
    }
    listener.jvmStarted(decorators.startUp(text, using));
    ids.jvmStarted();
    collector = name;
    return true;
  }

  private boolean readTrigger(String text) {
    int index = text.indexOf("Trigger");
    return index >= 0
        && (isShenandoah() || text.contains("[gc"))
        && shenandoah.readTrigger(text, index);
  }

  private boolean readPause(UnifiedLine line) {
    Double millis = line.trailingMillis();
    if (millis == null) {
      // Either the line that starts a pause, or one that was truncated. Only the first has an end.
      if (openPauses.size() > MAX_OPEN_PAUSES) {
        reportOpenPauses();
      }
      openPauses.putIfAbsent(line.id(), line.place());
      return false;
    }
    openPauses.remove(line.id());
    if (line.says("Pause Init ") || line.says("Pause Final ") || line.says("Pause Degenerated")) {
      collector = ShenandoahCycles.NAME;
    }
    if (isShenandoah()) {
      readShenandoahPhase(line);
    } else if (line.says("Pause Mark ") || line.says("Pause Relocate ")) {
      zgc.addPause(line, millis);
    } else {
      readWholePause(line, millis);
    }
    return true;
  }

  /** {@code Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(64M) 4.803ms} */
  private void readWholePause(UnifiedLine line, double millis) {
    GcEventBuilder event = line.draft();
    int arrow = line.arrow();
    if (arrow < 0 || event.readChange(line.text(), arrow) == null) {
      listener.unreadable(line.place());
      return;
    }
    int figures = line.text().lastIndexOf(' ', arrow);
    int kindStart = line.message() + "Pause".length();
    int parenthesis = line.text().indexOf(" (", kindStart);
    int kindEnd = parenthesis < 0 ? figures : Math.min(parenthesis, figures);
    String kind = line.text().substring(kindStart, kindEnd).strip();
    LineScanner labels = new LineScanner(line.text(), kindEnd);
    String label = labels.parenthesized();
    if (label != null && YOUNG_KINDS.contains(label)) {
      kind = label.equals("Mixed") ? label : kind;
      label = labels.parenthesized();
    }
    event.cause = label;
    event.collector = (collector == null ? "" : collector + " ") + kind.toLowerCase(Locale.ROOT);
    event.coverage =
        switch (kind) {
          case "Full" -> Coverage.WHOLE_HEAP;
          case "Remark" -> Coverage.OLD_MARKED;
          default -> Coverage.PARTIAL;
        };
    event.pause = millis;
    event.duration = event.pause;
    listener.collection(event);
  }

  private boolean readShenandoahPhase(UnifiedLine line) {
    Double millis = line.trailingMillis();
    if (millis == null) {
      return false;
    }
    GcEventBuilder cycle = shenandoah.current();
    if (cycle != null && !Long.valueOf(line.id()).equals(cycle.id)) {
      shenandoah.finish();
    }
    shenandoah.add(line.text().substring(line.message()), millis, line::draft);
    return true;
  }

  private boolean isShenandoah() {
    return ShenandoahCycles.NAME.equals(collector);
  }

  private void reportOpenPauses() {
    openPauses.values().forEach(listener::unreadable);
    openPauses.clear();
  }
}
