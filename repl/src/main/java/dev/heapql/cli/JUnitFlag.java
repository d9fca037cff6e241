package dev.heapql.cli;

import dev.heapql.HeapQlException;
import dev.heapql.cli.batch.JUnitReport;
import dev.heapql.cli.run.Check;
import dev.heapql.cli.run.Failure;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Ensures that the file of {@code --junit} describes this run, however early that ends. */
final class JUnitFlag {
  private JUnitFlag() {}

  /** The report, which says that the run did not finish until it is written again. */
  static Optional<JUnitReport> begin(ParsedArguments arguments) {
    Optional<JUnitReport> report =
        arguments
            .path(Flag.JUNIT)
            .map(file -> new JUnitReport(file, arguments.filesBeside(Flag.JUNIT)));
    report.ifPresent(JUnitReport::markUnfinished);
    return report;
  }

  /** Reports a failure that came before any statement, even one to parse the command line. */
  static void reportEarlyFailure(List<String> words, Failure failure) {
    for (int at = words.size() - 1; at >= 0; at--) {
      Optional<String> name = valueAt(words, at);
      if (name.isPresent()) {
        write(name.get(), words, failure);
        return;
      }
    }
  }

  private static Optional<String> valueAt(List<String> words, int at) {
    String flag = Flag.JUNIT.toString();
    if (words.get(at).startsWith(flag + "=")) {
      return Optional.of(words.get(at).substring(flag.length() + 1));
    }
    boolean follows = at > 0 && words.get(at - 1).equals(flag) && !words.get(at).startsWith("-");
    return follows ? Optional.of(words.get(at)) : Optional.empty();
  }

  private static void write(String name, List<String> words, Failure failure) {
    try {
      Path file = Path.of(name);
      // A name that is given twice may be an input's, so only a report is replaced under it.
      String last = String.valueOf(file.getFileName());
      boolean once = words.stream().filter(word -> word.endsWith(last)).count() == 1;
      if (once || JUnitReport.isAt(file)) {
        new JUnitReport(file, List.of()).write(List.of(Check.error("", "", failure)), List.of());
      }
    } catch (Failure | HeapQlException | InvalidPathException refused) {
      // The first failure is the one to report, and is often this very refusal.
    }
  }
}
