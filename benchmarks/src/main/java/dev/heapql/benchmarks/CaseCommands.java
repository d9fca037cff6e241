package dev.heapql.benchmarks;

import dev.heapql.benchmarks.BenchmarkCase.Mode;
import dev.heapql.benchmarks.shark.SharkLeaks;
import dev.heapql.benchmarks.shark.SharkOpen;
import dev.heapql.benchmarks.shark.SharkPath;
import dev.heapql.cli.shell.CompletionRun;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The commands that run cases in one build, on one dump. Each prints its rows to the work folder's
 * {@linkplain WorkFolder#answer answer}.
 */
record CaseCommands(HeapQlBuild build, BenchmarkDump dump, Path cache, WorkFolder work) {
  /** A dumb terminal has no height, and without a page size the shell would print every row. */
  private static final String EXPORT_KEYS = ":set rows 20\n%s;\n:export %s\n";

  ProcessBuilder index(boolean whole) {
    return JavaCommands.on(
        build, IndexRun.class, dump.file().toString(), cache.toString(), Boolean.toString(whole));
  }

  /** The query has no placeholders left. */
  ProcessBuilder run(BenchmarkCase each, String query, int runs) throws IOException {
    String file = dump.file().toString();
    String[] inProcess = {file, cache.toString(), Integer.toString(runs), query};
    String repeated = (query + ";\n").repeat(runs);
    return switch (build.isLibraryOnly() ? Mode.LIBRARY : each.mode()) {
      case SHARK_OPEN -> answering(JavaCommands.of(SharkOpen.class, file));
      case SHARK_PATH -> answering(JavaCommands.of(SharkPath.class, file));
      case SHARK_LEAKS -> answering(JavaCommands.of(SharkLeaks.class, file));
      case LIBRARY -> answering(JavaCommands.on(build, LibraryRun.class, inProcess));
      case SAMPLED -> answering(JavaCommands.asLauncher(build, SampledRun.class, inProcess));
      case LIBRARY_ROWS -> answering(JavaCommands.on(build, ColumnTotals.ByRow.class, inProcess));
      case LIBRARY_BATCHES ->
          answering(JavaCommands.on(build, ColumnTotals.ByBatch.class, inProcess));
      case COMPLETION -> answering(JavaCommands.on(build, CompletionRun.class, inProcess));
      case COLD, INDEXED ->
          answering(query.isEmpty() ? heapql(each) : formatted(each, "-e", query));
      case CLI -> answering(formatted(each, "--timing", "-e", repeated));
      case JS -> script(each, "warm.js", query, runs);
      case JS_TABLE -> script(each, "table.js", query, runs);
      case REPL -> typed(formatted(each, "--timing"), ">" + quoted(work.answer()), repeated);
      case EXPORT ->
          typed(heapql(each, "--timing"), "", EXPORT_KEYS.formatted(query, work.answer()));
    };
  }

  private ProcessBuilder answering(ProcessBuilder command) {
    return command.redirectOutput(work.answer().toFile());
  }

  private ProcessBuilder script(BenchmarkCase each, String name, String query, int runs)
      throws IOException {
    Path script = Files.writeString(work.forThisRun(name), BenchmarkOptions.resource(name));
    return answering(
        formatted(each, "--param=runs=" + runs, "--param=query=" + query, "-f", script.toString()));
  }

  /** Types into the shell, in a terminal that script(1) makes. The screen joins the messages. */
  private ProcessBuilder typed(ProcessBuilder shell, String redirection, String lines)
      throws IOException {
    Path keys = Files.writeString(work.forThisRun("keys.txt"), lines + ":quit\n");
    String command =
        shell.command().stream().map(CaseCommands::quoted).collect(Collectors.joining(" "));
    shell.environment().put("TERM", "dumb");
    // The user's own history stays as it is.
    shell.environment().put("XDG_STATE_HOME", work.forThisRun("state").toString());
    return shell
        .command("script", "-qec", command + redirection, "/dev/null")
        .redirectInput(keys.toFile())
        .redirectOutput(Redirect.appendTo(work.messages().toFile()));
  }

  private ProcessBuilder formatted(BenchmarkCase each, String... arguments) {
    ProcessBuilder command = heapql(each, arguments);
    if (!each.options().contains("--format")) {
      command.command().add("--format=" + each.format());
    }
    return command;
  }

  private ProcessBuilder heapql(BenchmarkCase each, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            build.launcher().toString(), dump.file().toString(), "--cache-dir", cache.toString());
    builder.command().addAll(List.of(arguments));
    for (String option : each.options()) {
      if (option.startsWith("-X")) {
        JavaCommands.addToJavaOpts(builder, option);
      } else {
        builder.command().add(work.expand(option, dump));
      }
    }
    return builder;
  }

  private static String quoted(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }
}
