package dev.heapql.cli.batch;

import dev.heapql.Heap;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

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
    try (Heap none = Heap.none()) {
      inputs.stream().filter(input -> !input.isScript()).forEach(input -> input.statements(none));
    }
  }

  /**
   * Runs the inputs.
   *
   * @param dumps what opens each dump, by its name
   */
  public void run(Map<String, Supplier<Heap>> dumps) {
    List<DumpRun> runs = new ArrayList<>();
    dumps.forEach(
        (name, opener) ->
            runs.add(new DumpRun(runner, inputs, exports, name, opener, dumps.size() > 1)));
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
