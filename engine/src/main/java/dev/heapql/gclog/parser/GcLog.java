package dev.heapql.gclog.parser;

import dev.heapql.gclog.GcEvent;
import dev.heapql.work.InputError;
import dev.heapql.work.ReadableFiles;
import java.nio.file.Path;

/**
 * The collections in a log, of any size. Each iteration reads the log anew, in constant memory.
 *
 * @param path a file, which stands for its whole rotated set; or a folder or zip archive of files
 * @param poll run every so often while reading; whatever it throws ends the reading
 */
public record GcLog(Path path, ReadableFiles readable, Runnable poll) implements Iterable<GcEvent> {
  public GcLog(Path path, Runnable poll) {
    this(path, ReadableFiles.ALL, poll);
  }

  /**
   * Opens the log.
   *
   * @throws InputError here or while reading, if a file cannot be read
   */
  @Override
  public GcLogReader iterator() {
    return new GcLogReader(path, readable, poll);
  }
}
