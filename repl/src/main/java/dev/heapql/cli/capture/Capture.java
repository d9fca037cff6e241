package dev.heapql.cli.capture;

import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.text.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A running program whose heap can be dumped. */
public interface Capture {
  /** What to call the dump in results and messages. */
  String name();

  /** Writes a whole dump to a file that does not exist yet. */
  void dumpTo(Path file, StdIo io);

  /**
   * Takes the dump. Heaps hold secrets, so unless the user names a file to keep, it goes to a
   * private folder that is removed when the run ends.
   */
  default Path take(Optional<Path> keepAs, StdIo io) {
    Path file = keepAs.orElseGet(Capture::temporaryFile);
    if (Files.exists(file)) {
      throw Failure.wrongCall("--save would overwrite " + file);
    }
    if (!Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent()))) {
      throw Failure.wrongCall("the folder for " + file + " does not exist");
    }
    io.tell(Style.FAINT, "", "Dumping the heap of " + name() + "…");
    dumpTo(file.toAbsolutePath(), io);
    return file;
  }

  private static Path temporaryFile() {
    try {
      Path folder = Files.createTempDirectory("heapql-");
      Path file = folder.resolve("capture.hprof");
      // These run in reverse order.
      folder.toFile().deleteOnExit();
      file.toFile().deleteOnExit();
      return file;
    } catch (IOException e) {
      throw Failure.cannot("make a temporary folder", e);
    }
  }
}
