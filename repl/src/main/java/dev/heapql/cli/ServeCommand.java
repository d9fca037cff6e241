package dev.heapql.cli;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.cli.capture.Capture;
import dev.heapql.cli.explorer.Explorer;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.IndexProgress;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Termination;
import dev.heapql.cli.text.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** {@code heapql serve}: serves the explorer until the process is stopped. */
final class ServeCommand {
  private static final int HIGHEST_PORT = 65_535;

  private final ParsedArguments arguments;
  private final Runner runner;
  private final IndexProgress progress = new IndexProgress();

  private ServeCommand(ParsedArguments arguments, Runner runner) {
    this.arguments = arguments;
    this.runner = runner;
  }

  static void run(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    Runner runner = new Runner(io, arguments.settings());
    try (Termination termination = new Termination(runner)) {
      if (ownsProcess) {
        termination.install();
      }
      new ServeCommand(arguments, runner).serve();
    }
  }

  private void serve() {
    int port = arguments.number(Flag.PORT).orElse(0);
    if (port < 0 || port > HIGHEST_PORT) {
      throw Failure.usage("--port takes a number up to " + HIGHEST_PORT);
    }
    Dump dump = open();
    runner.cleanups().add(dump.heap()::close);
    try (Explorer explorer = new Explorer(dump, progress, port, runner.settings().timeout)) {
      announce(explorer);
      new CountDownLatch(1).await();
    } catch (IOException e) {
      throw Failure.cannot("listen on port " + port, e);
    } catch (InterruptedException e) {
      // That is how a program that runs the command within its own process stops it.
    }
  }

  private Dump open() {
    Optional<Capture> capture = arguments.capture(List.of());
    long dumps = arguments.operands().size() + capture.stream().count();
    if (dumps != 1) {
      throw Failure.usage(
          "heapql serve takes one dump, not " + dumps,
          dumps > 1 ? "To compare two, give the earlier with --baseline." : "");
    }
    HeapOptions options =
        arguments
            .heapOptions(arguments.startupFile(runner.io()))
            .withProgress(progress)
            .withFileAccess(file -> false);
    if (capture.isPresent()) {
      Path file = capture.get().take(arguments.path(Flag.SAVE), runner);
      return new Dump(
          Heap.open(file, options.withTemporaryIndex(!arguments.has(Flag.SAVE))),
          capture.get().name(),
          false);
    }
    Path file = Path.of(arguments.operands().get(0));
    return new Dump(Heap.open(file, options), String.valueOf(file.getFileName()), false);
  }

  private void announce(Explorer explorer) {
    StdIo io = runner.io();
    io.out().println(explorer.url());
    io.tell(Style.FAINT, "", "Open that in a browser. Ctrl-C stops the explorer.");
    io.tell(
        Style.FAINT,
        "",
        "From another machine, first run: ssh -N -L %d:127.0.0.1:%d THIS-HOST"
            .formatted(explorer.port(), explorer.port()));
  }
}
