package dev.heapql.cli.run;

import dev.heapql.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Decides whether a report may go where a flag says. */
public final class ReportFiles {
  private ReportFiles() {}

  /**
   * Fails now, and not after a long run, if the report would destroy a file. It may replace only an
   * empty file, or an earlier report of its own kind.
   *
   * @param signature what is found at the start of every such report
   * @param others the files that the run reads or writes beside this one
   */
  public static OutputFile claim(String flag, Path path, Pattern signature, List<Path> others) {
    OutputFile file =
        OutputFile.at(path)
            .replacing(start -> start.isEmpty() || signature.matcher(start).lookingAt());
    for (Path other : others) {
      if (file.isSameAs(other) && !file.isStream()) {
        throw Failure.usage(flag + " would overwrite " + other + ", which this run also uses");
      }
    }
    if (file.isBlocked()) {
      throw Failure.usage(
          flag + " would overwrite " + path + ", which is not a report that it wrote",
          "Name a new file, or delete this one first.");
    }
    return file;
  }
}
