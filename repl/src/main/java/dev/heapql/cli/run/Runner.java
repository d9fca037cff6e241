package dev.heapql.cli.run;

import static java.util.stream.Collectors.joining;

import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Style;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs statements, prints their results, and records the checks and the exit code. */
public final class Runner {
  private static final Duration LONG_WORK = Duration.ofSeconds(3);

  private final StdIo io;
  private final Settings settings;
  private final Watchdog watchdog;
  private final Printer printer;
  private final List<Check> checks = Collections.synchronizedList(new ArrayList<>());
  private final DefinitionLog definitions = new DefinitionLog();
  private final Evidence evidence = new Evidence(this::bind, definitions);
  private final Cleanups cleanups = new Cleanups();
  private volatile int exitCode = ExitCode.OK;
  private boolean lastWorkWasLong;

  public Runner(StdIo io, Settings settings) {
    this.io = io;
    this.settings = settings;
    this.watchdog = new Watchdog(io.progress(), settings);
    this.printer = new Printer(io, watchdog);
  }

  public StdIo io() {
    return io;
  }

  public Settings settings() {
    return settings;
  }

  public Watchdog watchdog() {
    return watchdog;
  }

  public Printer printer() {
    return printer;
  }

  public DefinitionLog definitions() {
    return definitions;
  }

  public Cleanups cleanups() {
    return cleanups;
  }

  /** Any thread may call this. */
  void record(Check check) {
    checks.add(check);
  }

  public List<Check> checks() {
    return List.copyOf(checks);
  }

  public int exitCode() {
    return exitCode;
  }

  /** Makes the run end with at least this code. */
  public void raiseExitCode(int code) {
    exitCode = Math.max(exitCode, code);
  }

  /** Does one statement's worth of work, ends its result, and says how long it took if asked to. */
  public void timed(Runnable work) {
    if (lastWorkWasLong) {
      // It may have left large scratch files, which go when their small owners are collected. The
      // JVM sees no need for that, and only an application may ask for it.
      System.gc();
    }
    long start = System.nanoTime();
    try {
      work.run();
    } finally {
      lastWorkWasLong = since(start).compareTo(LONG_WORK) > 0;
      printer.finish();
    }
    if (settings.timing) {
      io.tell(Style.FAINT, "", "time: " + since(start).toMillis() + " ms");
    }
  }

  /** The query with the user's parameters, to be cancelled along with the current task. */
  public Query bind(Query query) {
    return query.with(settings.parameters).with(watchdog.current().cancellation());
  }

  /** Runs a bound statement. An assertion is recorded, and reported unless it passes. */
  public Result run(Query statement, Dump dump, String file) {
    long start = System.nanoTime();
    Result result = resultOf(statement);
    BiConsumer<Check.Outcome, String> record =
        (outcome, details) ->
            checks.add(
                new Check(dump.name(), file, result.message(), outcome, details, since(start)));
    String subject = dump.isOneOfMany() ? dump.name() + ": " : "";
    String place = file.isEmpty() ? "" : " (" + file + ":" + statement.line() + ")";
    switch (result.kind()) {
      case ASSERTION_PASSED -> record.accept(Check.Outcome.PASSED, "");
      case ASSERTION_FAILED -> {
        raiseExitCode(ExitCode.ASSERTION_FAILED);
        String rows =
            settings.checksHideSecrets
                ? evidence.rowsWithoutSecrets(statement, result, dump)
                : Evidence.firstRows(result);
        record.accept(Check.Outcome.FAILED, rows + doubtsOf(result));
        announce("assertion failed: ", subject + result.message() + place);
      }
      case ASSERTION_UNDECIDED -> {
        raiseExitCode(ExitCode.UNREADABLE_INPUT);
        record.accept(Check.Outcome.ERROR, doubtsOf(result));
        announce("assertion undecided: ", subject + result.message() + place);
      }
      case DEFINITION -> definitions.add(statement, dump);
      case ROWS, PLAN -> {}
    }
    return result;
  }

  /** Whether a result is that of an assertion that failed, or that could not be decided. */
  public static boolean isUnmetAssertion(Result result) {
    return result.kind() == Result.Kind.ASSERTION_FAILED
        || result.kind() == Result.Kind.ASSERTION_UNDECIDED;
  }

  /** An undecided assertion does not stop the run, since those after it may still be decided. */
  public static Result resultOf(Query statement) {
    try {
      return statement.run();
    } catch (HeapQlException e) {
      return e.undecided().orElseThrow(() -> e);
    }
  }

  private void announce(String label, String assertion) {
    printer.finish();
    io.tell(Style.ERROR, label, assertion);
  }

  private static String doubtsOf(Result result) {
    return result.doubts().stream()
        .map(doubt -> "doubt: " + Advice.text(doubt) + "\n")
        .collect(joining());
  }

  /** Prints all the rows of a result, if it has any to give. */
  public void print(Result result, Dump dump) {
    print(result, dump, settings.format);
  }

  public void print(Result result, Dump dump, Format format) {
    boolean undrawableEvidence =
        result.kind() == Result.Kind.ASSERTION_FAILED && !format.accepts(result.columns());
    if (undrawableEvidence) {
      io.tell(Style.PLAIN, "", Evidence.firstRows(result).stripTrailing());
    } else if (result.kind() == Result.Kind.PLAN && format == Format.TABLE) {
      result.forEach(row -> io.out().println(Safe.lines(String.valueOf(row.get(0)))));
    } else if (!result.columns().isEmpty()) {
      printer.print(result, format, dump.label());
    }
    printer.addRemarks(result, dump.label());
  }

  /** Records the checks that never ran because the reader of the output went away. */
  public void markBrokenPipe() {
    raiseExitCode(ExitCode.BROKEN_PIPE);
    checks.add(
        Check.error("", "", Failure.usage("the output was closed before all checks had run")));
  }

  /** Reports an error that ends the work on a dump. */
  public void fail(Failure failure, String dump, String file) {
    fail(failure, failure, dump, file);
  }

  /**
   * The same for an error of a statement or script, which may quote the heap.
   *
   * @param statement null for a script
   */
  public void failIn(@Nullable Query statement, Failure failure, Dump dump, String file) {
    String subject = statement == null ? "the script" : "the statement on line " + statement.line();
    boolean quotable = !settings.checksHideSecrets || isFreeOfSecrets(statement, failure, dump);
    fail(failure, quotable ? failure : Evidence.withheld(failure, subject), dump.name(), file);
  }

  private void fail(Failure shown, Failure recorded, String dump, String file) {
    raiseExitCode(shown.exitCode());
    checks.add(Check.error(dump, file, recorded));
    io.report(shown);
  }

  /** A failure without a cause, such as a timeout, was worded here and not by the engine. */
  private boolean isFreeOfSecrets(@Nullable Query statement, Failure failure, Dump dump) {
    if (statement == null || !(failure.getCause() instanceof HeapQlException error)) {
      return failure.getCause() == null;
    }
    try {
      return watchdog.call(() -> evidence.isFreeOfSecrets(statement, dump, error));
    } catch (Failure stopped) {
      return false;
    }
  }

  private static Duration since(long startNanos) {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
