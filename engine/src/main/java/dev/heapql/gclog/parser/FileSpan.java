package dev.heapql.gclog.parser;

import dev.heapql.gclog.files.LogFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where in a run a file starts and ends, which tells what file can follow it.
 *
 * @param startsRun whether a JVM starts before the file's first collection
 */
record FileSpan(LogFile file, boolean startsRun, GcEventBuilder first, GcEventBuilder last) {
  /** Reads a file through. It has no span if it has no collection. */
  static Optional<FileSpan> of(LogFile file, Runnable poll) throws IOException {
    try (LogParser parser = new LogParser(List.of(file), new Runs(), new LogDiagnostics(), poll)) {
      GcEventBuilder first = parser.next();
      if (first == null) {
        return Optional.empty();
      }
      GcEventBuilder last = first;
      for (GcEventBuilder event = parser.next(); event != null; event = parser.next()) {
        last = event;
      }
      return Optional.of(new FileSpan(file, parser.beginsWithJvmStart(), first, last));
    }
  }

  /**
   * How long after this file's end another starts: in milliseconds or, without times, in
   * collections. Null if the other cannot follow this one.
   */
  @Nullable Double distanceTo(FileSpan next) {
    Double distance = distance(last, next.first);
    return next.startsRun || distance == null || distance < 0 ? null : distance;
  }

  /** Whether a file that can follow this one does so with nothing missing between them. */
  boolean adjoins(FileSpan next) {
    if (last.id != null && next.first.id != null) {
      return Math.abs(next.first.id - last.id) <= CollectionIds.MAX_STEP;
    }
    // Without ids, a missing file shows as a silence about as long as a file lasts.
    Double distance = distanceTo(next);
    return distance != null && distance <= Math.max(length(), next.length()) / 2;
  }

  boolean hasIds() {
    return first.id != null && last.id != null;
  }

  private double length() {
    Double length = distance(first, last);
    return length == null ? 0 : length;
  }

  private static @Nullable Double distance(GcEventBuilder from, GcEventBuilder to) {
    if (from.clock != null && to.clock != null) {
      return to.clock - from.clock;
    }
    if (from.time != null && to.time != null) {
      return to.time - from.time;
    }
    return from.id != null && to.id != null ? (double) (to.id - from.id) : null;
  }
}
