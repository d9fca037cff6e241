package dev.heapql.cli.batch;

import dev.heapql.Fleet;
import dev.heapql.Heap;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes every dump through the same steps. One step is run on all dumps before the next, so that a
 * statement gives one table. An error ends the work on its own dump only.
 */
public final class BatchRun {
  private final Runner runner;
  private final List<Input> inputs;
  private final List<Consumer<Dump>> exports;

  /** The exports come after the inputs, and so see what those define. */
  public BatchRun(Runner runner, List<Input> inputs, List<Consumer<Dump>> exports) {
    this.runner = runner;
    this.inputs = inputs;
    this.exports = exports;
  }

  /** Finds syntax errors now, before a slow capture, and once rather than once for each dump. */
  public void checkSyntax() {
    List<List<String>> unused = wordsOfInputs();
  }

  /** For each statement and script. */
  private List<List<String>> wordsOfInputs() {
    try (Heap none = Heap.none()) {
      return inputs.stream()
          .flatMap(
              input ->
                  input.isScript()
                      ? Stream.of(FleetStatements.wordsOf(input))
                      : input.statements(none).stream().map(FleetStatements::wordsOf))
          .toList();
    }
  }

  /** With one dump, {@code each} reads just that, so every statement can run in its session. */
  private List<DumpRun> runsOn(Fleet fleet) {
    Set<String> dumps = fleet.files().keySet();
    if (dumps.size() <= 1) {
      String name = dumps.stream().findFirst().orElse("");
      Supplier<Heap> opener = dumps.isEmpty() ? fleet::openAll : () -> fleet.open(name);
      return new ArrayList<>(
          List.of(
              new DumpRun(
                  runner,
                  inputs,
                  exports,
                  new DumpRun.Subject(name, opener, false, step -> true))));
    }
    FleetStatements statements = new FleetStatements(wordsOfInputs(), !exports.isEmpty());
    List<DumpRun> runs = new ArrayList<>();
    if (statements.usesFleet()) {
      runs.add(
          new DumpRun(
              runner,
              inputs,
              List.of(),
              new DumpRun.Subject("", fleet::openAll, false, statements::isOnFleet)));
    }
    if (statements.usesDumps() || !exports.isEmpty()) {
      dumps.forEach(
          name ->
              runs.add(
                  new DumpRun(
                      runner,
                      inputs,
                      exports,
                      new DumpRun.Subject(
                          name, () -> fleet.open(name), true, statements::isOnDumps))));
    }
    return runs;
  }

  /**
   * Runs the inputs.
   *
   * @param fleet it may have no dump
   */
  public void run(Fleet fleet) {
    Set<String> dumps = fleet.files().keySet();
    List<DumpRun> runs = runsOn(fleet);
    try {
      while (!runs.isEmpty()) {
        runner.timed(() -> runs.forEach(DumpRun::step));
        runs.stream().filter(DumpRun::isOver).forEach(DumpRun::close);
        runs.removeIf(DumpRun::isOver);
      }
      runner.printer().noteLeaksGoneFromAll(dumps.size());
    } catch (TextOutput.Failed e) {
      if (!e.isClosedPipe()) {
        throw e;
      }
      // A reader may stop when it has seen enough, but an assertion that never ran has not passed.
      if (runs.stream().anyMatch(DumpRun::hasChecksLeft)) {
        runner.markBrokenPipe();
      }
    } finally {
      runs.forEach(DumpRun::close);
    }
  }
}
