package dev.heapql.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.WholeFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where a report goes. */
public final class ReportFile {
  private final Path file;
  private final List<Path> others;

  /**
   * Fails now, and not after a long run, if the report would be lost or would destroy a file.
   *
   * @param others the files that the run reads or writes beside this one
   */
  public ReportFile(Path file, List<Path> others) {
    this.file = file;
    this.others = others;
    requireReplaceable();
  }

  /** Writes the whole page or none of it, through a symbolic link if the name is one. */
  void write(String page) {
    try {
      WholeFile.write(
          Files.exists(file) ? file.toRealPath() : file, out -> out.write(page.getBytes(UTF_8)));
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    }
  }

  /** Makes the file's folder, and checks that files can be made there. */
  void prepare() {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      if (!Files.isWritable(folder)) {
        throw new AccessDeniedException(folder.toString());
      }
    } catch (FileAlreadyExistsException e) {
      throw Failure.unreadable("cannot write " + file + ": " + e.getFile() + " is not a folder");
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }

  private void requireReplaceable() {
    for (Path other : others) {
      if (WholeFile.isSame(file, other)) {
        throw Failure.wrongCall("--report would overwrite " + other + ", which this run also uses");
      }
    }
    // A forgotten name, as in --report a.hprof b.hprof, must not cost a dump.
    if (Files.exists(file) && !isHtmlFile()) {
      throw Failure.wrongCall(
          "--report would overwrite " + file + ", which is not an HTML file",
          "It takes the name of the page to write, as in --report out.html.");
    }
  }

  private boolean isHtmlFile() {
    try {
      return Files.isRegularFile(file) && file.toRealPath().toString().matches("(?is).*\\.html?");
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    }
  }
}
