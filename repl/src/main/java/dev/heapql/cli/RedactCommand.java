package dev.heapql.cli;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.RedactedCopy;
import dev.heapql.cli.capture.PipedDump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Termination;
import dev.heapql.cli.text.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code heapql redact}: writes a copy of a dump without its secrets. */
final class RedactCommand {
  private static final Pattern OTHER_COMPRESSION =
      Pattern.compile("(?i)\\.(zip|zst|xz|bz2|tar|tgz|tar\\.gz)$");

  private RedactCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    List<String> files = arguments.operands();
    boolean isPiped = arguments.readsDumpFromInput();
    if (files.size() != (isPiped ? 1 : 2) || (isPiped && !arguments.startsWithStandardInput())) {
      throw Failure.usage(
          "heapql redact takes a dump, and a name for its copy",
          "For example: heapql redact app.hprof shared.hprof.gz");
    }
    Path copy = Path.of(files.get(files.size() - 1));
    if (OTHER_COMPRESSION.matcher(copy.toString()).find()) {
      throw Failure.usage(
          "a copy is written plain or with gzip, and " + copy + " is named like neither");
    }
    Runner runner = new Runner(io, arguments.settings());
    try (Termination termination = new Termination(runner)) {
      if (ownsProcess) {
        termination.install();
      }
      Path dump = isPiped ? new PipedDump().take(Optional.empty(), runner) : Path.of(files.get(0));
      report(runner.watchdog().call(() -> redact(dump, copy, arguments, runner)), copy, io);
    }
  }

  private static RedactedCopy redact(
      Path dump, Path copy, ParsedArguments arguments, Runner runner) {
    StdIo io = runner.io();
    HeapOptions options =
        arguments
            .heapOptions(arguments.startupFile(io))
            .withProgress(io.progress())
            .withTemporaryIndex(arguments.readsDumpFromInput());
    try (Heap heap = Heap.open(dump, options)) {
      return RedactedCopy.write(heap, copy, runner.watchdog().current().cancellation());
    }
  }

  /** None of it goes to standard output, where the copy itself may be. */
  private static void report(RedactedCopy written, Path copy, StdIo io) {
    written.notes().forEach(note -> io.note(note.text()));
    if (!written.applicationFields().isEmpty()) {
      io.note(
          "the numbers in these fields stay, as rules read them: "
              + String.join(", ", written.applicationFields()));
    }
    io.tell(Style.PLAIN, "", "Wrote " + copy);
  }
}
