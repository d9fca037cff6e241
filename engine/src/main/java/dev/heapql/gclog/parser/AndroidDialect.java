package dev.heapql.gclog.parser;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dalvik's and ART's lines, behind any of logcat's prefixes or none. */
final class AndroidDialect implements Dialect {
  private static final String FREED = " freed ";

  /** As {@code -v threadtime}, Android Studio and {@code -v brief} put it. */
  private static final Pattern PID =
      Pattern.compile(" (\\d{1,9})(?: +\\d++ [VDIWEF] |-\\d++[/ ])|\\((?: *\\w+:)? *(\\d{1,9})\\)");

  private final Listener listener;
  private final WallClock clock = new WallClock();
  private final Matcher pid = PID.matcher("");

  AndroidDialect(Listener listener) {
    this.listener = listener;
  }

  @Override
  public boolean read(String line, Place place) {
    int freed = line.indexOf(FREED);
    if (freed < 0) {
      return false;
    }
    int lastWord = startOfWord(line, freed);
    LineScanner figures = new LineScanner(line, freed + FREED.length());
    GcEventBuilder event;
    int message = lastWord;
    if (line.startsWith("GC ", lastWord) && line.contains(" AllocSpace ")) {
      event = new GcEventBuilder(place, GcRuntime.ART);
      message = readArtHeading(event, line, lastWord);
      readArtFreed(event, figures);
    } else if (line.startsWith("GC ", lastWord) || line.startsWith("GC_", lastWord)) {
      event = new GcEventBuilder(place, GcRuntime.DALVIK);
      event.cause = line.substring(lastWord, freed);
      readDalvikFreed(event, figures);
    } else {
      return false;
    }
    if (event.freed == null) {
      boolean hasFigure = new LineScanner(line, freed + FREED.length()).numberOf("") != null;
      if (hasFigure) {
        listener.unreadable(place);
      }
      return hasFigure;
    }
    readHeapAndTimes(event, figures);
    // ART always ends with the total. Without it, the list of pauses may have been cut too.
    if (event.duration == null && (event.runtime == GcRuntime.ART || event.pause == null)) {
      event.pause = null;
      listener.unreadable(place);
    }
    event.coverage = isYoung(event) ? Coverage.PARTIAL : Coverage.WHOLE_HEAP;
    readPrefix(event, line, message);
    listener.collection(event);
    return true;
  }

  /** A "partial" collection is not: it leaves out only what the app shares with the zygote. */
  private static boolean isYoung(GcEventBuilder event) {
    return event.collector != null
        && (event.collector.contains("young") || event.collector.contains("sticky"));
  }

  /**
   * Reads {@code Explicit concurrent copying} backwards, and gives where it starts. The tag is no
   * guide, but the cause is one capitalized word, and a collector's name has no capitals.
   */
  private static int readArtHeading(GcEventBuilder event, String line, int gc) {
    int capital = gc - 1;
    while (capital >= 0 && isInCollectorName(line.charAt(capital))) {
      capital--;
    }
    if (capital < 0 || !Character.isUpperCase(line.charAt(capital))) {
      return gc;
    }
    int cause = startOfWord(line, capital);
    int causeEnd = line.indexOf(' ', capital);
    event.cause = line.substring(cause, causeEnd);
    event.collector = causeEnd + 1 < gc ? line.substring(causeEnd + 1, gc - 1) : null;
    return cause;
  }

  private static boolean isInCollectorName(char c) {
    return Character.isLowerCase(c) || c == ' ' || c == '+' || c == '-';
  }

  private static int startOfWord(String line, int end) {
    int start = end;
    while (start > 0
        && (Character.isLetter(line.charAt(start - 1)) || line.charAt(start - 1) == '_')) {
      start--;
    }
    return start;
  }

  /** {@code 2149(81KB) AllocSpace objects} or {@code 19MB AllocSpace bytes}, then large objects. */
  private static void readArtFreed(GcEventBuilder event, LineScanner figures) {
    event.freedObjects = figures.countOf("(");
    event.freed = figures.size();
    if (figures.skipPast(", ") && figures.countOf("(") != null) {
      event.losFreed = figures.size();
    }
  }

  /** {@code 2049K} or, before Android 2.3, {@code 3022 objects / 247856 bytes in 75ms}. */
  private static void readDalvikFreed(GcEventBuilder event, LineScanner figures) {
    event.freedObjects = figures.countOf(" objects / ");
    if (event.freedObjects != null) {
      event.freed = figures.countOf(" bytes");
      event.duration = figures.accept(" in ") ? figures.millis() : null;
    } else if (figures.accept("<1K")) {
      event.freed = 0L; // Dalvik rounds all its other sizes down too.
    } else {
      event.freed = figures.size();
    }
  }

  /** {@code , 33% free, 25MB/38MB, paused 86us,66us total 67ms}, give or take a comma. */
  private static void readHeapAndTimes(GcEventBuilder event, LineScanner figures) {
    if (figures.skipPast(", ")) {
      event.freePercent = figures.countOf("% free");
      figures.accept(",");
      figures.accept(" ");
      event.used = figures.size();
      event.total = figures.accept("/") ? figures.size() : null;
    }
    if (figures.skipPast("paused ")) {
      do {
        event.addPause(figures.millis());
      } while (figures.accept("+") || figures.accept(","));
    }
    if (figures.skipPast("total ")) {
      event.duration = figures.millis();
    }
  }

  private void readPrefix(GcEventBuilder event, String line, int end) {
    int afterTime = clock.stamp(event, line, end);
    if (afterTime == 0) {
      afterTime = readSeconds(event, line);
    }
    if (pid.reset(line).region(afterTime, end).find()) {
      event.pid = Long.parseLong(pid.group(pid.start(1) >= 0 ? 1 : 2));
    }
  }

  /** The time as {@code -v epoch} and {@code -v monotonic} put it. Gives where it ends. */
  private int readSeconds(GcEventBuilder event, String line) {
    LineScanner prefix = new LineScanner(line, line.length() - line.stripLeading().length());
    Double seconds = prefix.numberOf("");
    if (seconds == null || line.lastIndexOf('.', prefix.position()) < 0) {
      return 0;
    }
    clock.stamp(event, 1000 * seconds);
    return prefix.position();
  }
}
