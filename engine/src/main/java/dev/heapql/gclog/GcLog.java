package dev.heapql.gclog;

import java.nio.file.Path;

/**
 * The collections in a log file, of any size. Each iteration reads the file anew, in constant
 * memory.
 *
 * @param poll run every so often while reading; whatever it throws ends the reading
 */
public record GcLog(Path file, Runnable poll) implements Iterable<GcEvent> {
  /**
   * Opens the file.
   *
   * @throws UncheckedIOException here or while reading, with a message fit to show a user
   */
  @Override
  public GcLogReader iterator() {
    return new GcLogReader(file, poll);
  }
}
