package dev.heapql.cli.batch;

import static java.util.Objects.requireNonNull;

import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.script.Scripts;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The progress of one dump through a batch. The dump is open only from its first step to its last.
 */
final class DumpRun implements AutoCloseable {
  private final Runner runner;
  private final List<Input> inputs;
  private final List<Consumer<Dump>> exports;
  private final Subject subject;
  private final String name;
  private final boolean isOneOfMany;

  /** Keeps this run in step with the others, where only they have work. */
  private static final Step IDLE = new Step("", false, () -> {}, failure -> {});

  private final Deque<Step> steps = new ArrayDeque<>();
  private @Nullable Dump dump;
  private @Nullable Scripts scripts;
  private boolean over;

  /**
   * A statement, a script, or any other piece of work on the dump.
   *
   * @param isCheck whether the run may not end well without it
   * @param onFailure what reports its failure
   */
  private record Step(String file, boolean isCheck, Runnable work, Consumer<Failure> onFailure) {}

  /**
   * A dump, or the whole fleet.
   *
   * @param runsStatement says so of each statement and script of the run, counted from 0
   */
  record Subject(
      String name, Supplier<Heap> opener, boolean isOneOfMany, IntPredicate runsStatement) {}

  DumpRun(Runner runner, List<Input> inputs, List<Consumer<Dump>> exports, Subject subject) {
    this.runner = runner;
    this.inputs = inputs;
    this.exports = exports;
    this.subject = subject;
    this.name = subject.name();
    this.isOneOfMany = subject.isOneOfMany();
  }

  boolean isOver() {
    return over;
  }

  boolean hasChecksLeft() {
    if (dump == null) {
      return !over && inputs.stream().anyMatch(Input::mayCheck);
    }
    // The step that was interrupted is still first. If it is an assertion, it has been recorded.
    return steps.stream().anyMatch(Step::isCheck) && runner.exitCode() == ExitCode.OK;
  }

  /** Takes the next step, and reports its failure. */
  void step() {
    try {
      if (dump == null) {
        open();
      }
      if (!steps.isEmpty()) {
        runner.watchdog().watch(steps.element().work());
        steps.remove();
      }
    } catch (TextOutput.Failed e) {
      throw e;
    } catch (RuntimeException | VirtualMachineError e) {
      fail(e, steps.peek());
      steps.clear();
    }
    over = steps.isEmpty();
    // A single dump is closed later, so that unmapping it is not timed with its last statement.
    if (over && isOneOfMany) {
      close();
    }
  }

  private void open() {
    Dump opened = new Dump(runner.watchdog().call(subject.opener()), name, isOneOfMany);
    dump = opened;
    scripts = new Scripts(runner, opened);
    int number = 0;
    for (Input input : inputs) {
      String file = input.file();
      if (input.isScript()) {
        Runnable work = () -> requireNonNull(scripts).run(input);
        Step script =
            new Step(file, true, work, failure -> runner.failIn(null, failure, opened, file));
        steps.add(subject.runsStatement().test(number++) ? script : IDLE);
        continue;
      }
      List<Query> statements = input.statements(opened.heap());
      if (statements.isEmpty()) {
        String source = file.isEmpty() ? "the input" : file;
        throw Failure.usage(source + " has no statements, so there is nothing to run");
      }
      for (Query statement : statements) {
        Runnable work = () -> run(statement, opened, file);
        Consumer<Failure> onFailure = failure -> runner.failIn(statement, failure, opened, file);
        Step step = new Step(file, Input.typed(statement.text()).mayCheck(), work, onFailure);
        steps.add(subject.runsStatement().test(number++) ? step : IDLE);
      }
    }
    exports.forEach(
        export ->
            steps.add(new Step("", true, () -> export.accept(opened), this::failOutsideInputs)));
  }

  private void run(Query statement, Dump opened, String file) {
    requireNonNull(scripts).shareWith(statement);
    runner.print(runner.run(runner.bind(statement), opened, file), opened);
  }

  private void fail(Throwable thrown, @Nullable Step step) {
    String file = step == null ? "" : step.file();
    Failure failure =
        thrown instanceof HeapQlException e ? Failure.inFile(file, e) : Failure.of(thrown);
    if (!isOneOfMany) {
      runner.printer().finish();
    } else if (!failure.getMessage().contains(name)) {
      failure =
          new Failure(failure.exitCode(), name + ": " + failure.getMessage(), failure.getCause());
    }
    if (step == null) {
      failOutsideInputs(failure);
    } else {
      step.onFailure().accept(failure);
    }
  }

  private void failOutsideInputs(Failure failure) {
    runner.fail(failure, name, "");
  }

  @Override
  public void close() {
    if (scripts != null && dump != null) {
      scripts.close();
      dump.heap().close();
    }
    over = true;
    // Many dumps may follow, and should not have to share memory with this one.
    scripts = null;
    dump = null;
  }
}
