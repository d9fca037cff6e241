package dev.heapql.cli.capture;

import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.Cleanups;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.text.Style;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** A running program whose heap can be dumped. */
public interface Capture {
  /** What to call the dump in results and messages. */
  String name();

  default String activity() {
    return "Dumping the heap of " + name();
  }

  /** Writes a whole dump to a file that does not exist yet, as the watchdog's current task. */
  void dumpTo(Path file, Runner runner) throws IOException;

  /**
   * Takes the dump, within the time limit. Heaps hold secrets, so it goes to a private folder that
   * is removed when the run ends. If the user names a file to keep, a whole dump is moved there.
   */
  default Path take(Optional<Path> keepAs, Runner runner) {
    Path parent =
        keepAs.map(Capture::folderFor).orElse(Path.of(System.getProperty("java.io.tmpdir")));
    try {
      CaptureFolder folder = CaptureFolder.createIn(parent);
      Cleanups.Cleanup removal = runner.cleanups().add(folder::remove);
      runner.io().tell(Style.FAINT, "", activity() + "…");
      runner.watchdog().watch(() -> dumpInto(folder, runner));
      if (keepAs.isEmpty()) {
        folder.removeDumpWithProcess();
        return folder.dump();
      }
      Files.move(folder.dump(), keepAs.get());
      removal.close();
      return keepAs.get();
    } catch (FileAlreadyExistsException e) {
      throw wouldOverwrite(keepAs.orElseThrow());
    } catch (IOException e) {
      throw Failure.cannot("write the dump in " + parent, e);
    }
  }

  /** The error for a dump that could not be taken. */
  default Failure failure(String reason) {
    return Failure.unreadable("cannot dump " + name() + ": " + reason);
  }

  private void dumpInto(CaptureFolder folder, Runner runner) {
    try {
      dumpTo(folder.dump(), runner);
      folder.makeDumpPrivate();
    } catch (IOException e) {
      throw Failure.cannot("dump " + name(), e);
    }
  }

  private static Path folderFor(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw wouldOverwrite(file);
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      throw Failure.usage("the folder for " + file + " does not exist");
    }
    return folder;
  }

  private static Failure wouldOverwrite(Path file) {
    return Failure.usage("--save would overwrite " + file);
  }
}
