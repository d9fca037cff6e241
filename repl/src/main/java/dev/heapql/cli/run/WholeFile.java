package dev.heapql.cli.run;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * Writes by way of another file, so that an interruption leaves no half of one, and spoils none.
 */
public final class WholeFile {
  private WholeFile() {}

  /** What goes into a file. */
  public interface Content {
    void writeTo(OutputStream stream) throws IOException;
  }

  /** Whether two names lead to one file, or will once it has been made. */
  public static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException oneIsMissing) {
      return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }
  }

  /** Makes the file, or replaces it. */
  public static void write(Path file, Content content) {
    Path partial = file.resolveSibling(".heapql-" + UUID.randomUUID());
    try {
      try (OutputStream stream = Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW)) {
        content.writeTo(stream);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    } finally {
      partial.toFile().delete();
    }
  }
}
