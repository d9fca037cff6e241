package dev.heapql.cli.shell;

import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.format.RowWriter;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Output;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;

/**
 * {@code :export}: writes all of the last result to a file, in the format that its name suggests.
 */
final class Export {
  private Export() {}

  static void write(Workspace workspace, Result result, Path file, boolean mayReplace) {
    Format format = formatOf(file);
    if (!format.accepts(result.columns())) {
      throw Failure.wrongCall("the format " + format + " needs paths or references");
    }
    if (Files.exists(file) && !mayReplace) {
      throw Failure.wrongCall(file + " exists", ":export! replaces it.");
    }
    try {
      Optional<Path> dump = workspace.heap().file();
      if (Files.exists(file) && dump.isPresent() && Files.isSameFile(file, dump.get())) {
        throw Failure.wrongCall(file + " is the open dump");
      }
      long rows = writeWhole(workspace, result, format, file);
      result.notes().forEach(workspace.io()::note);
      workspace.io().tell(Style.FAINT, "", "Wrote " + Units.count(rows, "row") + " to " + file);
    } catch (IOException e) {
      throw Failure.cannot("write " + file, e);
    }
  }

  /**
   * Goes by way of another file, so that an interruption leaves no half of one, and spoils none.
   */
  private static long writeWhole(Workspace workspace, Result result, Format format, Path file)
      throws IOException {
    Path partial = file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
    long count = 0;
    try {
      try (OutputStream stream = Files.newOutputStream(partial)) {
        Output out = new Output(stream);
        RowWriter writer = format.open(result.columns(), out, Screen.NONE);
        for (Row row : result) {
          workspace.runner().watchdog().current().throwIfStopped();
          writer.write(Cells.of(row));
          count++;
        }
        writer.finish();
        out.flush();
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      return count;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static Format formatOf(Path file) {
    String name = file.toString();
    return Format.named(name.substring(name.lastIndexOf('.') + 1))
        .orElseThrow(
            () ->
                Failure.wrongCall(
                    "the file's name must end in .csv, .tsv, .json, .jsonl, .md, .dot or .txt"));
  }
}
