package dev.heapql.cli;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.RedactedCopy;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Termination;
import dev.heapql.cli.text.Style;
import java.nio.file.Path;
import java.util.List;

/** {@code heapql redact}: writes a copy of a dump without its secrets. */
final class RedactCommand {
  private RedactCommand() {}

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    List<String> files = arguments.operands();
    if (files.size() != 2) {
      throw Failure.usage(
          "heapql redact takes a dump, and a name for its copy",
          "For example: heapql redact app.hprof shared.hprof.gz");
    }
    Path dump = Path.of(files.get(0));
    Path copy = Path.of(files.get(1));
    Runner runner = new Runner(io, arguments.settings());
    try (Termination termination = new Termination(runner)) {
      if (ownsProcess) {
        termination.install();
      }
      report(runner.watchdog().call(() -> redact(dump, copy, arguments, runner)), copy, io);
    }
  }

  private static RedactedCopy redact(
      Path dump, Path copy, ParsedArguments arguments, Runner runner) {
    StdIo io = runner.io();
    HeapOptions options =
        arguments.heapOptions(arguments.startupFile(io)).withProgress(io.progress());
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
