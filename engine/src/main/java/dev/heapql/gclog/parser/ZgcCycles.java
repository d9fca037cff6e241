package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ZGC's lines. It sums up each cycle in one, but lists the pauses apart, and only in detail. */
final class ZgcCycles {
  /** ZGC runs two cycles at once at most; this only bounds what a strange log can make us keep. */
  private static final int MAX_OPEN_CYCLES = 16;

  private static final String LIVE = " Live: ";
  private static final Pattern FIGURE = Pattern.compile("\\d+M");

  private final Dialect.Listener listener;
  private final Map<Long, GcEventBuilder> pausesSoFar = new LinkedHashMap<>();
  private final Map<Long, Marked> markedSoFar = new HashMap<>();
  private @Nullable Long capacity;

  /** The bytes that a cycle found alive. Without generations, all count as young. */
  private static final class Marked {
    long young;
    long old;
  }

  ZgcCycles(Dialect.Listener listener) {
    this.listener = listener;
  }

  /** {@code Pause Mark Start 0.011ms} */
  void addPause(UnifiedLine line, double millis) {
    if (pausesSoFar.size() > MAX_OPEN_CYCLES) {
      reportUnfinishedCycles();
    }
    pausesSoFar.computeIfAbsent(line.id(), id -> line.draft()).addPause(millis);
  }

  /** {@code Max Capacity: 64M(100%)}, or {@code Major Collection (Warmup) 8M(12%)->4M(6%) 0.1s} */
  boolean read(UnifiedLine line) {
    LineScanner scanner = new LineScanner(line.text(), line.message());
    if (scanner.accept("Max Capacity: ")) {
      capacity = scanner.size();
      return true;
    }
    if (line.text().contains(LIVE)) {
      return readLive(line);
    }
    String kind = readKind(scanner);
    if (kind == null || line.arrow() < 0) {
      return false;
    }
    GcEventBuilder event = line.draft();
    if (event.readChange(line.text(), line.arrow()) == null) {
      listener.unreadable(line.place());
      return true;
    }
    GcEventBuilder pauses = pausesSoFar.remove(line.id());
    event.collector = kind;
    event.coverage = line.says("Minor") ? Coverage.PARTIAL : Coverage.WHOLE_HEAP;
    event.cause = scanner.parenthesized();
    Marked marked = markedSoFar.remove(line.id());
    if (marked != null && event.coverage == Coverage.WHOLE_HEAP) {
      event.live = marked.young + marked.old;
    }
    event.total = capacity;
    event.pause = pauses == null ? null : pauses.pause;
    event.duration = line.trailingMillis();
    listener.collection(event);
    return true;
  }

  /**
   * {@code O: Live: - 3M (5%) 3M (5%)}, whose first figure is that at the end of marking. A major
   * cycle may collect the young generation twice, and starts marking the old one with the second.
   */
  private boolean readLive(UnifiedLine line) {
    Matcher figure = FIGURE.matcher(line.text());
    Long bytes =
        figure.find(line.message()) ? new LineScanner(line.text(), figure.start()).size() : null;
    if (bytes == null) {
      return false;
    }
    if (markedSoFar.size() > MAX_OPEN_CYCLES) {
      markedSoFar.clear();
    }
    Marked marked = markedSoFar.computeIfAbsent(line.id(), id -> new Marked());
    if (line.text().contains(") O: ")) {
      marked.old = bytes;
    } else {
      marked.young = bytes;
    }
    return true;
  }

  void finish() {
    markedSoFar.clear();
    reportUnfinishedCycles();
    capacity = null;
  }

  /** A cycle that the JVM's exit aborted has still paused the program. */
  private void reportUnfinishedCycles() {
    for (GcEventBuilder event : pausesSoFar.values()) {
      event.collector = "ZGC unfinished";
      event.duration = event.pause;
      listener.collection(event);
    }
    pausesSoFar.clear();
  }

  private static @Nullable String readKind(LineScanner scanner) {
    if (scanner.accept("Garbage Collection")) {
      return "ZGC";
    }
    if (scanner.accept("Major Collection")) {
      return "ZGC major";
    }
    return scanner.accept("Minor Collection") ? "ZGC minor" : null;
  }
}
