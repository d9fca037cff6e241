package dev.heapql.cli.script;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.run.Dump;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Style;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** Everything that a script can do outside its own memory. {@code facade.js} gives it its names. */
final class Host {
  private static final int HIGHEST_EXIT_CODE = 255;

  private final Runner runner;
  private final Dump dump;
  private final Heap heap;
  private final FileAccess fileAccess;
  private final Bridge bridge;
  private final Globals globals;
  private final TablePrinter tables;
  private final UnhandledFailures unchecked = new UnhandledFailures();
  private String file = "";

  /** Outlasts one script, because at the prompt a result may be read long after it was made. */
  private volatile Cancellation cancellation = new Cancellation();

  /** Unwinds a script that called {@code exit}. */
  static final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  Host(Runner runner, Dump dump, Bridge bridge, Value bindings) {
    this.runner = runner;
    this.fileAccess = new FileAccess(dump.heap().builtins());
    this.dump = dump;
    this.heap = dump.heap();
    this.bridge = bridge;
    this.globals = new Globals(bindings, heap);
    this.tables = new TablePrinter(runner, dump, bridge);
  }

  ProxyObject functions() {
    Map<String, Object> host = new HashMap<>();
    host.put("file", dump.name());
    host.put("params", ProxyObject.fromMap(new LinkedHashMap<>(runner.settings().parameters)));
    host.put("foreignSamples", View.samples());
    host.put("query", bridge.function(a -> query(a[0].asString(), a[1])));
    host.put("object", bridge.function(a -> object(a[0])));
    host.put("define", procedure(a -> define(a[0].asString(), a[1])));
    host.put("variableNames", bridge.function(a -> bridge.array(heap.variables())));
    host.put("hasVariable", bridge.function(a -> hasVariable(a[0].asString())));
    host.put("getVariable", bridge.function(a -> variable(a[0].asString())));
    host.put("setVariable", procedure(a -> globals.set(a[0].asString(), a[1])));
    host.put("describe", bridge.function(a -> describe(a[0])));
    host.put(
        "doubts", bridge.function(a -> bridge.array(unchecked.acknowledge(heap.propertyDoubts()))));
    host.put("missing", procedure(a -> refuseMissing(a[0], a[1].asString())));
    host.put("isView", bridge.function(a -> isView(a[0])));
    host.put("primitive", bridge.function(a -> a[0].<View>asProxyObject().primitive()));
    host.put("refuseAsNumber", procedure(a -> refuseAsNumber(a[0])));
    host.put("print", procedure(a -> print(a[0].asString())));
    host.put("warn", procedure(a -> runner.io().tell(Style.PLAIN, "", a[0].asString())));
    host.put("table", procedure(a -> tables.print(a[0])));
    host.put("getExitCode", bridge.function(a -> runner.exitCode()));
    host.put("setExitCode", procedure(a -> setExitCode(a[0])));
    host.put("exit", procedure(a -> exit(a[0])));
    return ProxyObject.fromMap(host);
  }

  private Object procedure(Consumer<Value[]> body) {
    return bridge.function(
        arguments -> {
          body.accept(arguments);
          return null;
        });
  }

  Globals globals() {
    return globals;
  }

  UnhandledFailures unchecked() {
    return unchecked;
  }

  /** Names the script that is about to run. */
  void setFile(String file) {
    this.file = file;
  }

  void cancelQueries() {
    Cancellation stopped = cancellation;
    cancellation = new Cancellation();
    stopped.cancel();
  }

  /** Shows the value of code that was typed at the prompt. */
  void echo(Value value) {
    if (value.isProxyObject() && value.asProxyObject() instanceof ResultView) {
      tables.print(value);
    } else if (!value.isNull() || value.toString().equals("null")) {
      print(bridge.helper("describe", value).asString());
    }
  }

  private ResultView query(String text, Value parameters) {
    runner.watchdog().current().throwIfStopped();
    try {
      return runAll(text, parameters);
    } catch (HeapQlException | Failure e) {
      if (Input.typed(text).mayCheck()) {
        unchecked.addAssertion(Failure.of(e));
      }
      throw e;
    }
  }

  private ResultView runAll(String text, Value parameters) {
    Map<String, @Nullable Object> values = new HashMap<>(runner.settings().parameters);
    parameters
        .getMemberKeys()
        .forEach(name -> values.put(name, Bridge.fromScript(parameters.getMember(name))));
    ResultView last = null;
    for (Query statement : heap.prepare(text).with(values).statements()) {
      globals.shareWith(statement.text());
      last = view(statement);
      if (Runner.isUnmetAssertion(last.result())) {
        runner.print(last.result(), dump);
        runner.printer().finish();
      }
    }
    if (last == null) {
      throw Failure.usage("heap.query needs a statement");
    }
    return last;
  }

  private ResultView view(Query statement) {
    if (!runner.settings().hostAccess) {
      fileAccess.refuseIn(statement.text());
    }
    return new ResultView(bridge, new RestartableResult(statement), unchecked, this::addRemarks);
  }

  private void addRemarks(Result result) {
    runner.printer().addRemarks(result, dump.label());
  }

  /**
   * Runs its statement again after a Ctrl-C, which invalidates every result that it could have
   * stopped.
   */
  private final class RestartableResult implements Supplier<Result> {
    private final Query statement;
    private Cancellation stopper = cancellation;
    private Result result;

    RestartableResult(Query statement) {
      this.statement = statement;
      this.result = runner.run(statement.with(stopper), dump, file);
    }

    @Override
    public Result get() {
      if (stopper.isCancelled() && result.kind() == Result.Kind.ROWS) {
        stopper = cancellation;
        result = statement.with(stopper).run();
      }
      return result;
    }
  }

  private boolean hasVariable(String name) {
    return name.matches("#\\d+") || heap.variables().contains(name);
  }

  /** One row of one column is a plain value. Anything else is rows. */
  private @Nullable Object variable(String name) {
    ResultView rows =
        view(heap.prepare(name.startsWith("#") ? "select " + name : "`" + name + "`"));
    Result result = rows.result();
    List<Row> first = result.columns().size() == 1 ? result.stream().limit(2).toList() : List.of();
    if (first.size() != 1) {
      return rows;
    }
    unchecked.finishReading(result);
    return bridge.toScript(first.get(0).get(0));
  }

  private @Nullable Object object(Value address) {
    if (!address.fitsInBigInteger()) {
      throw Failure.usage("heap.object takes an address, such as '0x12c4a8f0'");
    }
    return heap.object(address.asBigInteger().longValue()).map(bridge::view).orElse(null);
  }

  private void define(String name, Value body) {
    if (!body.canExecute()) {
      throw Failure.usage("heap.define takes a name and a function");
    }
    heap.define(
        name,
        arguments -> {
          try {
            return Bridge.fromScript(
                body.execute(arguments.stream().map(bridge::toScript).toArray()));
          } catch (PolyglotException e) {
            throw ScriptErrors.explain(e);
          }
        });
  }

  private static @Nullable String describe(Value value) {
    return value.isProxyObject() && value.asProxyObject() instanceof View view
        ? view.describe()
        : null;
  }

  private static void refuseMissing(Value owner, String name) {
    if (owner.isProxyObject() && owner.asProxyObject() instanceof View view) {
      throw view.missing(name);
    }
  }

  private static boolean isView(Value value) {
    return value.isProxyObject() && value.asProxyObject() instanceof View;
  }

  private static void refuseAsNumber(Value view) {
    throw Failure.usage(
        view.<View>asProxyObject().kind() + " is no number",
        "Read the number from it: a field, its .size, or a column of a row. For a time, write new Date(x).");
  }

  private void print(String text) {
    runner.printer().line(Safe.escape(text, "\n\t"));
  }

  private void setExitCode(Value code) {
    if (!code.fitsInInt() || code.asInt() < 0 || code.asInt() > HIGHEST_EXIT_CODE) {
      throw Failure.usage("an exit code is a whole number from 0 to 255, not " + code);
    }
    runner.raiseExitCode(code.asInt());
  }

  private void exit(Value code) {
    setExitCode(code);
    throw new Exit();
  }
}
