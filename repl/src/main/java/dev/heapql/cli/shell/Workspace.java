package dev.heapql.cli.shell;

import dev.heapql.Fleet;
import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Indexer;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Watchdog;
import dev.heapql.cli.script.Scripts;
import dev.heapql.cli.text.Style;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shell's state: the open dump with its variables and scripts, and the last result. */
final class Workspace implements AutoCloseable {
  private final Runner runner;
  private final HeapOptions options;
  private final Pager pager;
  private Dump dump;
  private Indexer indexer;
  private Scripts scripts;
  private @Nullable Shown last;
  private boolean inJavaScript;
  private boolean quit;

  /** A result, with the task that can stop the reading of its rows. */
  private record Shown(Result result, Watchdog.Task task) {}

  Workspace(Runner runner, HeapOptions options, Dump dump) {
    this.runner = runner;
    this.options = options;
    this.dump = dump;
    this.indexer = new Indexer(dump.heap());
    this.scripts = new Scripts(runner, dump);
    this.pager = new Pager(runner, this::heap);
  }

  Runner runner() {
    return runner;
  }

  StdIo io() {
    return runner.io();
  }

  Dump dump() {
    return dump;
  }

  Heap heap() {
    return dump.heap();
  }

  Indexer indexer() {
    return indexer;
  }

  Scripts scripts() {
    return scripts;
  }

  boolean hasNativeBytes() {
    return Cells.hasNativeBytes(query(Cells.NATIVE_PROBE, null).columns());
  }

  Pager pager() {
    return pager;
  }

  boolean isInJavaScript() {
    return inJavaScript;
  }

  void toggleJavaScript() {
    if (!inJavaScript) {
      runner.watchdog().watch(scripts::start);
    }
    inJavaScript = !inJavaScript;
  }

  boolean hasQuit() {
    return quit;
  }

  void quit() {
    quit = true;
  }

  /**
   * Changes to another dump, or to a folder of them. If that cannot be opened, the present one
   * stays.
   */
  void open(Path file) {
    Fleet fleet = Fleet.of(List.of(file), options);
    Heap heap =
        runner
            .watchdog()
            .call(() -> Files.isDirectory(file) ? fleet.openAll() : fleet.open(file.toString()));
    Dump opened = new Dump(heap, file.toString(), false);
    close();
    dump = opened;
    indexer = new Indexer(opened.heap());
    scripts = new Scripts(runner, opened);
    pager.forget();
    last = null;
    inJavaScript = false;
  }

  void load(Path file) {
    run(runner.watchdog().call(() -> Input.read(file)));
  }

  /** Runs statements or a script, up to the first error. */
  void run(Input input) {
    if (input.isScript()) {
      perform(() -> scripts.run(input));
      return;
    }
    Runnable stopIfInterrupted = runner.watchdog().guardFromNow();
    for (Query statement : input.statements(heap())) {
      try {
        perform(
            () -> {
              stopIfInterrupted.run();
              show(runner.run(prepare(statement), dump, input.file()));
            });
      } catch (HeapQlException e) {
        throw Failure.inFile(input.file(), e);
      }
    }
  }

  void evaluate(String javaScript) {
    perform(() -> scripts.evaluate(javaScript));
  }

  /** Does work that the user waits for, can interrupt, and may want timed. */
  void perform(Runnable work) {
    runner.timed(() -> runner.watchdog().watch(work));
  }

  /** Gets one of the user's statements ready to run as part of the current task. */
  Query prepare(Query statement) {
    pager.numbers().check(statement.text());
    scripts.shareWith(statement);
    return runner.bind(statement);
  }

  /** Runs a query of the shell's own about {@code $it}, out of sight of the user's variables. */
  Result query(String query, @Nullable HeapObject it) {
    Query prepared = heap().newSession().prepare(query);
    return runner.bind(prepared).with("it", it).run();
  }

  /** Writes all the rows of the last result to a file. */
  void export(Path file, boolean mayReplace) {
    Shown shown = last;
    if (shown == null || shown.task().cancellation().isCancelled()) {
      throw Failure.usage("there is no result to export: run a query first");
    }
    runner.timed(
        () ->
            runner
                .watchdog()
                .resume(shown.task(), () -> Export.write(this, shown.result(), file, mayReplace)));
  }

  private void show(Result result) {
    if (result.kind() == Result.Kind.ASSERTION_PASSED) {
      io().tell(Style.GOOD, "holds: ", result.message());
    }
    boolean hasRows = !result.columns().isEmpty() && result.kind() != Result.Kind.PLAN;
    if (hasRows) {
      last = new Shown(result, runner.watchdog().current());
    }
    if (hasRows && runner.settings().format == Format.TABLE) {
      pager.show(result);
    } else {
      runner.print(result, dump);
    }
  }

  @Override
  public void close() {
    indexer.stop();
    scripts.close();
    heap().close();
  }
}
