package dev.heapql.cli;

import dev.heapql.Fleet;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.cli.batch.BatchRun;
import dev.heapql.cli.batch.JUnitReport;
import dev.heapql.cli.capture.Capture;
import dev.heapql.cli.run.Cleanups;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import dev.heapql.cli.run.Termination;
import dev.heapql.cli.shell.Shell;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The {@code heapql} command: decides what the arguments ask for, and does it. */
public final class Main {
  private final ParsedArguments arguments;
  private final StdIo io;
  private final boolean ownsProcess;

  /** Those that the run has been given or has captured. */
  private final List<Path> dumpFiles = new CopyOnWriteArrayList<>();

  private Main(ParsedArguments arguments, StdIo io, boolean ownsProcess) {
    this.arguments = arguments;
    this.io = io;
    this.ownsProcess = ownsProcess;
  }

  public static void main(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    StdIo io = new StdIo(System.in, out, err, Terminals.detect(), System.getenv());
    System.exit(run(arguments, io, /* ownsProcess= */ true));
  }

  /** Runs the command within this process, away from any terminal, and returns its exit code. */
  public static int run(
      List<String> arguments, InputStream in, OutputStream out, OutputStream err) {
    StdIo io = new StdIo(in, out, err, Terminals.NONE, System.getenv());
    return run(arguments.toArray(String[]::new), io);
  }

  static int run(String[] arguments, StdIo io) {
    return run(arguments, io, /* ownsProcess= */ false);
  }

  static int run(String[] arguments, StdIo io, boolean ownsProcess) {
    try {
      int exitCode = new Main(new ParsedArguments(arguments), io, ownsProcess).dispatch();
      io.out().flush();
      return exitCode;
    } catch (RuntimeException | VirtualMachineError e) {
      if (e instanceof TextOutput.Failed failed && failed.isClosedPipe()) {
        return ExitCode.OK;
      }
      Failure failure = Failure.of(e);
      io.report(failure);
      JUnitFlag.reportEarlyFailure(List.of(arguments), failure);
      return failure.exitCode();
    }
  }

  private int dispatch() {
    Optional<Subcommand> subcommand = arguments.subcommand();
    if (arguments.has(Flag.HELP)) {
      io.out().print(Usage.help());
    } else if (arguments.has(Flag.VERSION)) {
      io.out().println("heapql " + Usage.version());
    } else if (subcommand.isPresent()) {
      run(subcommand.get());
    } else {
      return runShellOrBatch();
    }
    return ExitCode.OK;
  }

  private void run(Subcommand subcommand) {
    subcommand.refuseOtherFlags(arguments);
    switch (subcommand) {
      case SERVE -> ServeCommand.run(arguments, io, ownsProcess);
      case MCP -> McpCommand.run(arguments, io, ownsProcess);
      case REDACT -> RedactCommand.run(arguments, io, ownsProcess);
      case CACHE -> CacheCommand.run(arguments, io);
      case COMPLETION ->
          io.out().print(ShellCompletion.script(String.join(" ", arguments.operands())));
    }
  }

  private int runShellOrBatch() {
    Optional<JUnitReport> report = JUnitFlag.begin(arguments);
    arguments.refuseQueryAsOperand();
    arguments.refuseServingFlags();
    Runner runner = new Runner(io, arguments.settings());
    Termination termination = new Termination(runner);
    try (termination) {
      if (ownsProcess) {
        termination.install();
      }
      List<Input> inputs =
          arguments.inputs(io.in(), file -> runner.watchdog().call(() -> Input.read(file)));
      List<Consumer<Dump>> exports = Exports.of(arguments, runner);
      if (inputs.isEmpty() && exports.isEmpty() && io.terminals().in()) {
        return runShell(runner);
      }
      Cleanups.Cleanup writeReport =
          runner.cleanups().add(() -> report.ifPresent(junit -> write(junit, runner)));
      try (writeReport) {
        runBatch(runner, inputs, exports);
      }
      return runner.exitCode();
    }
  }

  /** The file may be a pipe that nobody reads. */
  private void write(JUnitReport report, Runner runner) {
    runner.watchdog().block(() -> report.write(runner.checks(), dumpFiles));
  }

  private int runShell(Runner runner) {
    Optional<Capture> capture = arguments.capture(List.of());

    if (arguments.has(Flag.JUNIT)) {
      throw Failure.usage("--junit needs statements to run, from -e, -f or a pipe");
    }
    HeapOptions options = heapOptions(runner);
    Fleet fleet = fleet(capture, options, runner);
    Set<String> names = fleet.files().keySet();
    String name = names.size() > 1 ? Units.count(names.size(), "dump") : String.join("", names);
    noteStartupFile();
    Heap heap =
        runner.watchdog().call(() -> names.size() == 1 ? fleet.open(name) : fleet.openAll());
    return Shell.run(runner, options, new Dump(heap, name, false));
  }

  private void runBatch(Runner runner, List<Input> named, List<Consumer<Dump>> exports) {
    try {
      boolean captures = arguments.capture(named).isPresent();
      HeapOptions options = heapOptions(runner);
      boolean piped = named.isEmpty() && exports.isEmpty();
      List<Input> inputs = piped ? pipedInputs(captures) : named;
      Optional<Capture> capture = arguments.capture(inputs);
      if (startupFile().isPresent() && inputs.stream().anyMatch(Input::mayCheck)) {
        noteStartupFile();
      }
      BatchRun batch = new BatchRun(runner, inputs, exports);
      if (capture.isPresent()) {
        batch.checkSyntax();
      }
      batch.run(fleet(capture, options, runner));
    } catch (RuntimeException | VirtualMachineError e) {
      runner.fail(Failure.of(e), "", "");
    }
  }

  /** A run that saves a capture needs no statements. */
  private List<Input> pipedInputs(boolean captures) {
    if (arguments.readsDumpFromInput()) {
      if (arguments.has(Flag.SAVE)) {
        return List.of();
      }
      throw Failure.usage(
          "the dump is on standard input, so the statements must come from -e or -f");
    }
    Input input = Input.piped(io.in());
    if (input.text().isBlank() && arguments.has(Flag.SAVE)) {
      return List.of();
    }
    if (input.text().isBlank() && !captures && arguments.operands().isEmpty()) {
      throw Failure.usage("there is no dump and no query", "heapql --help shows the usage.");
    }
    return List.of(input);
  }

  /** A rule file may be a pipe that nobody writes to. */
  private HeapOptions heapOptions(Runner runner) {
    return runner
        .watchdog()
        .call(() -> arguments.heapOptions(startupFile()))
        .withProgress(io.progress());
  }

  private Optional<Path> startupFile() {
    return arguments.startupFile(io);
  }

  /** A verdict must not depend, without a word, on a file that other machines lack. */
  private void noteStartupFile() {
    startupFile()
        .ifPresent(
            file -> io.note("the rules in " + file + " apply; --no-startup-file ignores them"));
  }

  /** The dumps that are named, those under the folders, and the one that is to be captured. */
  private Fleet fleet(Optional<Capture> capture, HeapOptions options, Runner runner) {
    Fleet fleet = Fleet.of(arguments.operands().stream().map(Path::of).toList(), options);
    if (capture.isPresent()) {
      fleet =
          fleet.with(
              capture.get().name(),
              capture.get().take(arguments.path(Flag.SAVE), runner),
              /* keepsIndex= */ arguments.has(Flag.SAVE));
    }
    arguments.path(Flag.BASELINE).ifPresent(dumpFiles::add);
    dumpFiles.addAll(fleet.files().values());
    return fleet;
  }
}
