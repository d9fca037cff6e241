package dev.heapql.gclog;

import dev.heapql.work.Amounts;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** One pass over a log. It closes the file at its end or on failure; close it to stop sooner. */
public final class GcLogReader implements Iterator<GcEvent>, AutoCloseable {
  private static final int LINES_PER_POLL = 256;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path file;
  private final Runnable poll;
  private final Lines lines;
  private final Deque<GcEvent> ready = new ArrayDeque<>();
  private final List<Dialect> dialects =
      List.of(
          new AndroidDialect(ready::add),
          new UnifiedDialect(ready::add),
          new LegacyDialect(ready::add));
  private long lineNumber;
  private long skippedLines;
  private long collections;
  private boolean closed;

  GcLogReader(Path file, Runnable poll) {
    this.file = file;
    this.poll = poll;
    try {
      lines = new Lines(file);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  @Override
  public boolean hasNext() {
    try {
      while (ready.isEmpty() && !closed) {
        readLine();
      }
      return !ready.isEmpty();
    } catch (IOException e) {
      throw unreadable(file, e);
    } finally {
      if (ready.isEmpty()) {
        close();
      }
    }
  }

  @Override
  public GcEvent next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    collections++;
    return ready.remove();
  }

  /** How many of the lines so far, blank ones aside, gave nothing to any collection. */
  public long skippedLines() {
    return skippedLines;
  }

  /** What a reader of the collections should know, once they have all been read. */
  public List<String> notes() {
    if (collections == 0) {
      return List.of(
          file
              + " holds no garbage collections. Expected logcat's output or a HotSpot GC log, as UTF-8 text.");
    }
    if (skippedLines == 0) {
      return List.of();
    }
    String skipped = Amounts.count(skippedLines, "line that reports", "lines that report");
    return List.of("Skipped " + skipped + " no collection.");
  }

  @Override
  public void close() {
    closed = true;
    try {
      lines.close();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private void readLine() throws IOException {
    if (lineNumber++ % LINES_PER_POLL == 0) {
      poll.run();
    }
    String line = lines.next();
    if (line == null) {
      dialects.forEach(Dialect::finish);
      close();
    } else {
      offer(line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line);
    }
  }

  private void offer(String line) {
    for (Dialect dialect : dialects) {
      if (dialect.read(line, lineNumber)) {
        return;
      }
    }
    skippedLines += line.isEmpty() ? 0 : 1;
  }

  private static InputError unreadable(Path file, IOException cause) {
    return Files.isDirectory(file)
        ? new InputError("cannot read " + file + ": it is a folder")
        : new InputError("cannot read " + file, cause);
  }
}
