package dev.heapql.cli.script;

import dev.heapql.Query;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.ExitCode;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The scripts of one dump, which share their globals. Call it from work that a watchdog watches.
 */
public final class Scripts implements AutoCloseable {
  private static final String LANGUAGE_CLASS =
      "com/oracle/truffle/js/lang/JavaScriptLanguage.class";
  private static final Duration POLL = Duration.ofMillis(20);

  private final Runner runner;
  private final Dump dump;
  private @Nullable CompletableFuture<JavaScript> starting;
  private @Nullable JavaScript started;

  public Scripts(Runner runner, Dump dump) {
    this.runner = runner;
    this.dump = dump;
  }

  /** Starts the engine now, if it has not started yet. */
  public void start() {
    engine();
  }

  public void run(Input script) {
    engine().run(script);
  }

  /** Runs code that was typed, and shows its value. */
  public void evaluate(String code) {
    engine().evaluate(code);
  }

  /** Whether the code is only the beginning of a statement. Any time is right for this call. */
  public boolean isUnfinished(String code) {
    return started != null && started.isUnfinished(code);
  }

  /** Lets a statement that is about to run use the variables and functions of scripts. */
  public void shareWith(Query statement) {
    if (started != null) {
      started.shareWith(statement);
    }
  }

  private JavaScript engine() {
    if (started == null) {
      started = awaitStart();
    }
    return started;
  }

  /**
   * Starting cannot be interrupted, so it has a thread of its own, and only the wait is stopped.
   */
  private JavaScript awaitStart() {
    if (Scripts.class.getClassLoader().getResource(LANGUAGE_CLASS) == null) {
      throw Failure.usage(
          "JavaScript is not installed",
          "Put org.graalvm.js:js-language 25.0 and its dependencies in lib/js, as the release has them.");
    }
    if (starting == null) {
      starting = CompletableFuture.supplyAsync(() -> new JavaScript(runner, dump));
    }
    while (!starting.isDone()) {
      runner.watchdog().current().throwIfStopped();
      LockSupport.parkNanos(POLL.toNanos());
    }
    try {
      return starting.join();
    } catch (CompletionException e) {
      throw new Failure(ExitCode.USAGE_ERROR, "JavaScript cannot start: " + e.getCause(), e);
    }
  }

  @Override
  public void close() {
    if (started != null) {
      started.close();
    }
  }
}
