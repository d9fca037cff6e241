package dev.heapql.gclog.parser;

import dev.heapql.ErrorCode;
import dev.heapql.gclog.GcEvent;
import dev.heapql.gclog.files.LogFile;
import dev.heapql.gclog.files.LogFiles;
import dev.heapql.work.Doubt;
import dev.heapql.work.InputError;
import dev.heapql.work.ReadableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** One pass over a log. It closes its files at the end or on failure; close it to stop sooner. */
public final class GcLogReader implements Iterator<GcEvent>, AutoCloseable {
  private final Path path;
  private final LogDiagnostics diagnostics = new LogDiagnostics();
  private final Runs runs = new Runs();
  private final Deque<LogParser> parsers = new ArrayDeque<>();
  private @Nullable GcEventBuilder next;
  private boolean sawCollection;

  GcLogReader(Path path, ReadableFiles readable, Runnable poll) {
    this.path = path;
    try {
      List<List<LogFile>> sequences = FileOrder.of(LogFiles.at(path, readable), diagnostics, poll);
      diagnostics.reading(sequences.stream().flatMap(List::stream).toList());
      sequences.forEach(files -> parsers.add(new LogParser(files, runs, diagnostics, poll)));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public boolean hasNext() {
    try {
      while (next == null && !parsers.isEmpty()) {
        next = parsers.element().next();
        if (next == null) {
          parsers.remove();
          runs.endAll();
        }
      }
      return next != null;
    } catch (IOException e) {
      throw unreadable(e);
    } finally {
      if (next == null) {
        close();
      }
    }
  }

  @Override
  public GcEvent next() {
    GcEventBuilder event = hasNext() ? next : null;
    if (event == null) {
      throw new NoSuchElementException();
    }
    next = null;
    sawCollection = true;
    return event.finish();
  }

  /** What a reader of the collections should know, once they have all been read. */
  public List<String> notes() {
    return sawCollection ? diagnostics.notes() : List.of();
  }

  /** Why the collections may not be all that there were, once they have all been read. */
  public List<Doubt> doubts() {
    List<Doubt> doubts = new ArrayList<>(diagnostics.doubts());
    if (!sawCollection) {
      doubts.add(
          new Doubt(
              path + " holds no garbage collections",
              "Give logcat's output or a HotSpot GC log, of a run long enough to collect."));
    }
    return doubts;
  }

  @Override
  public void close() {
    LogParser current = parsers.peek();
    parsers.clear();
    try {
      if (current != null) {
        current.close();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private InputError unreadable(IOException cause) {
    return new InputError(ErrorCode.CANNOT_READ, "cannot read " + path, cause);
  }
}
