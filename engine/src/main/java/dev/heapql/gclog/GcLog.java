package dev.heapql.gclog;

import dev.heapql.work.InputError;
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
   * @throws InputError here or while reading, if the file cannot be read
   */
  @Override
  public GcLogReader iterator() {
    return new GcLogReader(file, poll);
  }
}
