package dev.heapql.gclog.parser;

import dev.heapql.gclog.Place;
import dev.heapql.gclog.files.Lines;
import dev.heapql.gclog.files.LogFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers each line of a sequence of files to the dialects, as if the files were one. */
final class LogParser implements Dialect.Listener, Closeable {
  private static final int LINES_PER_POLL = 256;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Deque<LogFile> files;
  private final Runs runs;
  private final LogDiagnostics diagnostics;
  private final Runnable poll;
  private final Deque<GcEventBuilder> ready = new ArrayDeque<>();
  private final List<Dialect> dialects =
      List.of(new AndroidDialect(this), new UnifiedDialect(this), new LegacyDialect(this));
  private @Nullable Lines lines;
  private long lineNumber;
  private boolean sawCollection;
  private boolean beginsWithJvmStart;

  LogParser(List<LogFile> files, Runs runs, LogDiagnostics diagnostics, Runnable poll) {
    this.files = new ArrayDeque<>(files);
    this.runs = runs;
    this.diagnostics = diagnostics;
    this.poll = poll;
  }

  /** The next collection, or null after the last. */
  @Nullable GcEventBuilder next() throws IOException {
    while (ready.isEmpty() && !files.isEmpty()) {
      readLine(files.element());
    }
    return ready.poll();
  }

  boolean beginsWithJvmStart() {
    return beginsWithJvmStart;
  }

  @Override
  public void collection(GcEventBuilder event) {
    event.run = runs.numberOf(event);
    if (runs.repeatsId(event)) {
      diagnostics.repeatedId(event.location);
    }
    sawCollection = true;
    ready.add(event);
  }

  @Override
  public void unreadable(Place place) {
    diagnostics.unreadable(place);
  }

  @Override
  public void jvmStarted(@Nullable Long pid) {
    dialects.forEach(Dialect::finish);
    beginsWithJvmStart |= !sawCollection;
    runs.jvmStarted(pid);
  }

  @Override
  public void gap(Place place) {
    diagnostics.gap(place);
  }

  @Override
  public void startsLate(long id) {
    diagnostics.startsLate(id);
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
      lines = null;
    }
  }

  private void readLine(LogFile file) throws IOException {
    if (lineNumber++ % LINES_PER_POLL == 0) {
      poll.run();
    }
    String line = nextLine(file);
    if (line != null) {
      Place place = new Place(file.name(), lineNumber);
      offer(line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line, place);
      return;
    }
    close();
    files.remove();
    lineNumber = 0;
    if (files.isEmpty()) {
      dialects.forEach(Dialect::finish);
    }
  }

  private @Nullable String nextLine(LogFile file) throws IOException {
    try {
      if (lines == null) {
        lines = file.open();
      }
      return lines.next();
    } catch (EOFException compressedDataEnded) {
      diagnostics.truncated(file);
      return null;
    }
  }

  private void offer(String line, Place place) {
    if (line.isEmpty()) {
      return;
    }
    for (Dialect dialect : dialects) {
      if (dialect.read(line, place)) {
        return;
      }
    }
    diagnostics.skippedLine();
  }
}
