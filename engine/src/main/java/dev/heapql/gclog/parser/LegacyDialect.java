package dev.heapql.gclog.parser;

import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HotSpot's log up to Java 8, in which a {@link LegacyCollection} may run over many lines. */
final class LegacyDialect implements Dialect {
  /**
   * Any capitalized text may be glued to the name. {@code [GC concurrent-mark-end}, {@code [GC
   * Worker Start} and a program's own {@code [GCMonitor]} are no collections.
   */
  private static final Pattern OPENING =
      Pattern.compile("\\[(Full GC|GC(?: pause| remark| cleanup)?)(?! ?[a-z]| Worker |[\\w-]*+])");

  /** {@code [Concurrent marking 40M->42M(100M), 9.000 ms]} */
  private static final Pattern SHENANDOAH_PHASE =
      Pattern.compile("\\[((?:Pause|Concurrent(?! uncommit)) [^\\[\\]]*), ([\\d.,]+ ms)]");

  private static final int DATE_AND_TIME = "2020-01-01 10:00:00".length();

  private final Listener listener;
  private final ShenandoahCycles shenandoah;
  private final WallClock clock = new WallClock();
  private final Matcher opening = OPENING.matcher("");
  private @Nullable LegacyCollection current;

  /** The remark that {@link #current} is nested in. */
  private @Nullable LegacyCollection remark;

  /** The line that said that the log goes on in another file, until that file starts. */
  private @Nullable Place rotatedAt;

  private boolean inRotatedHeader;

  LegacyDialect(Listener listener) {
    this.listener = listener;
    this.shenandoah = new ShenandoahCycles(listener);
  }

  @Override
  public boolean read(String line, Place place) {
    if (line.startsWith(" GC log file ", DATE_AND_TIME) || line.startsWith("CommandLine flags: ")) {
      readHeader(line, place);
      return false;
    }
    if (current != null && current.isClosed() && readG1Figures(current, line)) {
      return true;
    }
    if (line.startsWith("Trigger: ")) {
      shenandoah.finish();
      return shenandoah.readTrigger(line, 0);
    }
    if (isInCollection()) {
      return readBrackets(line, place);
    }
    if (line.indexOf('[') < 0) {
      return false;
    }
    return (line.contains("[GC") || line.contains("[Full GC"))
        ? readBrackets(line, place)
        : readShenandoah(line, place);
  }

  @Override
  public void finish() {
    reportCurrent();
    shenandoah.finish();
    if (rotatedAt != null) {
      listener.gap(rotatedAt);
      rotatedAt = null;
    }
  }

  /** A JVM logs its flags when it starts, and again after it has made each further file. */
  private void readHeader(String line, Place place) {
    if (line.contains(" GC log file created ")) {
      inRotatedHeader = true;
      rotatedAt = null;
    } else if (line.contains(". Saved as ")) {
      rotatedAt = place;
    } else if (inRotatedHeader) {
      inRotatedHeader = false;
    } else if (line.startsWith("CommandLine flags: ")) {
      listener.jvmStarted(null);
    }
  }

  private boolean readG1Figures(LegacyCollection collection, String line) {
    int heap = line.indexOf(" Heap: ");
    int arrow = heap < 0 ? -1 : line.indexOf("->", heap);
    if (arrow >= 0) {
      collection.event.readChange(line, arrow);
      reportCurrent();
    }
    return arrow >= 0;
  }

  /** Returns whether a collection opens or closes on the line. */
  private boolean readBrackets(String line, Place place) {
    boolean used = false;
    int textStart = 0;
    for (int index = nextBracket(line, 0); index >= 0; index = nextBracket(line, index + 1)) {
      char c = line.charAt(index);
      LegacyCollection collection = isInCollection() ? current : null;
      if (collection != null) {
        collection.text(line, textStart, index);
      }
      if (c == '[' && opensCollection(line, index)) {
        open(stamped(line, index, place), opening.group(1));
        textStart = opening.end();
        used = true;
        continue;
      }
      if (collection != null && c == '[') {
        collection.openBracket(line, index);
      } else if (collection != null) {
        collection.closeBracket(line, textStart, index);
        if (collection.isClosed()) {
          close(collection);
          used = true;
        }
      }
      textStart = index + 1;
    }
    if (current != null && isInCollection()) {
      current.text(line, textStart, line.length());
      current.endLine(line);
    }
    return used;
  }

  private static int nextBracket(String line, int from) {
    for (int index = from; index < line.length(); index++) {
      if (line.charAt(index) == '[' || line.charAt(index) == ']') {
        return index;
      }
    }
    return -1;
  }

  private boolean isInCollection() {
    return current != null && !current.isClosed();
  }

  private boolean opensCollection(String line, int index) {
    return (line.startsWith("[GC", index) || line.startsWith("[Full GC", index))
        && opening.reset(line).region(index, line.length()).lookingAt();
  }

  private void open(GcEventBuilder event, String name) {
    if (current != null && isInCollection() && remark == null && current.isRemark()) {
      remark = current;
    } else {
      reportCurrent();
    }
    current = new LegacyCollection(event, name);
  }

  private void close(LegacyCollection collection) {
    if (remark != null) {
      // The remark's pause includes that of the young collection in it, so the two make one row.
      remark.event.takeSizesOf(collection.event);
      current = remark;
      remark = null;
    } else if (!collection.awaitsFigures()) {
      reportCurrent();
    }
  }

  private void reportCurrent() {
    if (remark != null) {
      listener.unreadable(remark.event.location);
    }
    if (current != null && current.event.pause != null) {
      listener.collection(current.event);
    } else if (current != null) {
      listener.unreadable(current.event.location);
    }
    current = null;
    remark = null;
  }

  private boolean readShenandoah(String line, Place place) {
    if (!line.contains("[Pause ") && !line.contains("[Concurrent ")) {
      return false;
    }
    Matcher phase = SHENANDOAH_PHASE.matcher(line);
    Double millis = phase.find() ? new LineScanner(phase.group(2), 0).millis() : null;
    if (millis == null) {
      if (line.contains("[Pause ") && !line.endsWith("]")) {
        listener.unreadable(place);
      }
      return false;
    }
    String name = phase.group(1);
    GcEventBuilder cycle = shenandoah.current();
    boolean hasPaused = cycle != null && cycle.pause != null && cycle.pause > 0;
    if (hasPaused && (name.startsWith("Concurrent reset") || name.startsWith("Pause Init Mark"))) {
      shenandoah.finish();
    }
    shenandoah.add(name, millis, () -> stamped(line, phase.start(), place));
    return true;
  }

  /** Reads {@code 2020-01-01T10:00:00.000+0100: 3.000: #7: }, any part of which may be absent. */
  private GcEventBuilder stamped(String line, int bracket, Place place) {
    GcEventBuilder event = new GcEventBuilder(place, GcRuntime.HOTSPOT);
    int afterDate = clock.stamp(event, line, bracket);
    int number = startOfNumber(line, bracket);
    if (line.startsWith("#", number - 1)) {
      number = startOfNumber(line, number - 1);
    }
    Double uptime = number < afterDate ? null : new LineScanner(line, number).numberOf(": ");
    if (uptime != null) {
      event.time = LineScanner.toNanosecond(1000 * uptime);
    }
    return event;
  }

  /** Where the number starts whose {@code ": "} ends at {@code end}. */
  private static int startOfNumber(String line, int end) {
    int start = end - ": ".length();
    while (start > 0 && "0123456789.,".indexOf(line.charAt(start - 1)) >= 0) {
      start--;
    }
    return start;
  }
}
