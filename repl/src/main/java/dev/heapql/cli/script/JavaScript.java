package dev.heapql.cli.script;

import static java.util.Objects.requireNonNull;

import dev.heapql.Query;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;

/** A GraalJS context that reaches the world only through {@link Host}. */
final class JavaScript implements AutoCloseable {
  private static final String LANGUAGE = "js";
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

  private final Runner runner;
  private final Dump dump;
  private final Context context;
  private final Bridge bridge;
  private final Host host;

  JavaScript(Runner runner, Dump dump) {
    this.runner = runner;
    this.dump = dump;
    this.context = newContext(runner.settings().hostAccess);
    this.bridge = new Bridge();
    this.host = new Host(runner, dump, bridge, context.getBindings(LANGUAGE));
    bridge.setHelpers(context.eval(facade()).execute(host.functions()));
    host.globals().ignorePresentNames();
  }

  private static Context newContext(boolean hostAccess) {
    // Truffle unpacks a native library into the user's home, and warns if it cannot. Only its
    // compiler needs that library.
    System.setProperty("polyglotimpl.AttachLibraryFailureAction", "ignore");
    Context.Builder builder =
        Context.newBuilder(LANGUAGE)
            .option("engine.WarnInterpreterOnly", "false")
            // Without this, an async function that throws would pass for a success.
            .option("js.unhandled-rejections", "throw")
            .in(InputStream.nullInputStream());
    return (hostAccess ? builder.allowAllAccess(true) : builder.allowHostAccess(HostAccess.NONE))
        .build();
  }

  private static Source facade() {
    try {
      return Source.newBuilder(LANGUAGE, requireNonNull(JavaScript.class.getResource("facade.js")))
          .internal(true)
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void run(Input script) {
    host.setFile(script.file());
    host.unchecked().clear();
    guarded(() -> context.eval(source(script.text(), script.file())));
    host.unchecked()
        .failures(dump.heap().propertyDoubts())
        .forEach(each -> runner.failIn(null, each, dump, script.file()));
  }

  void evaluate(String code) {
    host.setFile("");
    guarded(() -> host.echo(context.eval(source(code, "js"))));
  }

  boolean isUnfinished(String code) {
    try {
      context.parse(source(code, "js"));
      return false;
    } catch (PolyglotException e) {
      return e.isIncompleteSource();
    }
  }

  void shareWith(Query statement) {
    runner.watchdog().current().onStop(this::stop);
    host.globals().shareWith(statement.text());
  }

  private void guarded(Runnable work) {
    runner.watchdog().current().onStop(this::stop);
    try {
      work.run();
    } catch (PolyglotException e) {
      if (!(e.isHostException() && e.asHostException() instanceof Host.Exit)) {
        throw ScriptErrors.explain(e);
      }
    }
  }

  private void stop() {
    host.cancelQueries();
    try {
      context.interrupt(TIME_TO_STOP);
    } catch (TimeoutException swallowsEveryInterrupt) {
      context.close(/* cancelIfExecuting= */ true);
    }
  }

  private static Source source(String code, String name) {
    return Source.newBuilder(LANGUAGE, code, name).buildLiteral();
  }

  @Override
  public void close() {
    context.close(/* cancelIfExecuting= */ true);
  }
}
