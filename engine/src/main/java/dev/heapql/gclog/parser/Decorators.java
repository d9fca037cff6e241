package dev.heapql.gclog.parser;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the bracketed prefix of a unified log's line, whichever decorators it was given. */
final class Decorators {
  /** An uptime of thirty years is really the time since 1970. */
  private static final double EPOCH_MILLIS = 1e12;

  private final WallClock clock = new WallClock();
  private final Set<Long> idsAtStartUp = new HashSet<>();

  /**
   * Learns from a JVM's first line. A lone number may be a process's id or a thread's; but the
   * thread that starts the JVM never logs a collection, so only the process's can come again.
   *
   * @return the process's id, if the line may give it
   */
  @Nullable Long startUp(String line, int end) {
    List<Long> ids = ids(split(line, end));
    if (ids.isEmpty()) {
      return null;
    }
    idsAtStartUp.add(ids.get(0));
    return ids.get(0);
  }

  /** Gives an event the time and the process named before {@code end}. */
  void stamp(GcEventBuilder event, String line, int end) {
    List<String> decorators = split(line, end);
    if (line.lastIndexOf(':', end) >= 0) {
      clock.stamp(event, line, end);
    }
    readTime(event, decorators);
    List<Long> ids = ids(decorators);
    if (ids.size() > 1 || (ids.size() == 1 && idsAtStartUp.contains(ids.get(0)))) {
      event.pid = ids.get(0);
    }
  }

  private void readTime(GcEventBuilder event, List<String> decorators) {
    Double otherClock = null;
    for (String decorator : decorators) {
      LineScanner scanner = new LineScanner(decorator, 0);
      Double millis = scanner.millis();
      if (millis == null || scanner.position() < decorator.length()) {
        continue;
      }
      // Nanoseconds may count from the JVM's start or the machine's, and the log does not say.
      if (millis < EPOCH_MILLIS && !decorator.endsWith("ns")) {
        event.time = millis;
        return;
      }
      otherClock = millis;
    }
    if (otherClock != null && event.time == null) {
      clock.stamp(event, otherClock);
    }
  }

  private static List<Long> ids(List<String> decorators) {
    List<Long> ids = new ArrayList<>();
    for (String decorator : decorators) {
      LineScanner scanner = new LineScanner(decorator, 0);
      Long id = scanner.countOf("");
      if (id != null && scanner.position() == decorator.length()) {
        ids.add(id);
      }
    }
    return ids;
  }

  private static List<String> split(String line, int end) {
    List<String> decorators = new ArrayList<>();
    int open = line.indexOf('[');
    int close = line.indexOf(']', open);
    while (open >= 0 && close > open && close < end) {
      decorators.add(line.substring(open + 1, close).strip());
      open = line.indexOf('[', close);
      close = line.indexOf(']', open);
    }
    return decorators;
  }
}
