package dev.heapql.benchmarks;

import dev.heapql.benchmarks.shark.SharkLeaks;
import dev.heapql.benchmarks.shark.SharkOpen;
import dev.heapql.benchmarks.shark.SharkPath;
import dev.heapql.benchmarks.workload.Workload;
import dev.heapql.cli.shell.CompletionRun;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The command line of each thing that the runner starts. */
record CaseCommands(BenchmarkOptions options, WorkFolder work) {
  /** Shark indexes in the Java heap. It gets the share of memory that HeapQL's launcher allows. */
  private static final List<String> MEMORY = List.of("-XX:MaxRAMPercentage=50");

  ProcessBuilder write(Workload workload, Path file) {
    return java(
        workload.jvmOptions(options.scale()),
        Workload.class,
        workload.label(),
        Double.toString(options.scale()),
        file.toString());
  }

  ProcessBuilder index(BenchmarkDump dump, Path cache) {
    return java(MEMORY, IndexRun.class, dump.file().toString(), cache.toString());
  }

  ProcessBuilder compareWithDuckDb(String[] arguments) throws IOException {
    // Among the options are those that the JVM derived, some of which are diagnostic.
    List<String> jvmOptions = new ArrayList<>(List.of("-XX:+UnlockDiagnosticVMOptions"));
    jvmOptions.addAll(launcherOptions());
    jvmOptions.add("-Dheapql.root=" + options.root());
    return java(jvmOptions, DuckDbComparison.class, arguments);
  }

  /** Asks the launcher for the options that it gives the JVM, those of JAVA_OPTS included. */
  private List<String> launcherOptions() throws IOException {
    Path launcher = options.root().resolve("repl/src/main/dist/bin/heapql");
    ProcessBuilder builder = new ProcessBuilder("sh", launcher.toString());
    // The JVM stops before it looks for HeapQL, and -Xshare keeps the launcher from archiving it.
    builder
        .environment()
        .merge(
            "JAVA_OPTS",
            "-Xshare:auto -XX:+PrintCommandLineFlags -version",
            (given, own) -> given + " " + own);
    try (BufferedReader out = builder.redirectError(Redirect.DISCARD).start().inputReader()) {
      String flags =
          out.lines()
              .filter(line -> line.startsWith("-XX:"))
              .findFirst()
              .orElseThrow(() -> new IOException(launcher + " did not start a JVM"));
      return Stream.of(flags.split(" "))
          .filter(flag -> !flag.endsWith("PrintCommandLineFlags"))
          .toList();
    }
  }

  ProcessBuilder run(BenchmarkCase each, BenchmarkDump dump, Path cache) throws IOException {
    String file = dump.file().toString();
    String query = work.expand(each.query(), dump);
    int runs = options.warmUps() + 1;
    String[] inProcess = {file, cache.toString(), Integer.toString(runs), query};
    return switch (each.mode()) {
      case SHARK_OPEN -> java(MEMORY, SharkOpen.class, file);
      case SHARK_PATH -> java(MEMORY, SharkPath.class, file);
      case SHARK_LEAKS -> java(MEMORY, SharkLeaks.class, file);
      case LIBRARY -> java(MEMORY, LibraryRun.class, inProcess);
      case COMPLETION -> java(MEMORY, CompletionRun.class, inProcess);
      case COLD, INDEXED ->
          heapql(each, dump, cache, query.isEmpty() ? List.of() : List.of("-e", query));
      case CLI ->
          heapql(each, dump, cache, List.of("--timing", "-e", (query + ";\n").repeat(runs)));
      case JS -> {
        Path script =
            Files.writeString(work.resolve("warm.js"), BenchmarkOptions.resource("warm.js"));
        yield heapql(
            each,
            dump,
            cache,
            List.of(
                "--param", "runs=" + runs, "--param", "query=" + query, "-f", script.toString()));
      }
    };
  }

  private ProcessBuilder heapql(
      BenchmarkCase each, BenchmarkDump dump, Path cache, List<String> arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            options.root().resolve("heapql").toString(),
            dump.file().toString(),
            "--cache-dir",
            cache.toString());
    builder.command().addAll(arguments);
    for (String option : each.options()) {
      if (option.startsWith("-X")) {
        builder.environment().merge("JAVA_OPTS", option, (given, own) -> given + " " + own);
      } else {
        builder.command().add(work.expand(option, dump));
      }
    }
    return builder;
  }

  private static ProcessBuilder java(List<String> jvmOptions, Class<?> main, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(jvmOptions);
    Collections.addAll(
        builder.command(), "-cp", System.getProperty("java.class.path"), main.getName());
    Collections.addAll(builder.command(), arguments);
    return builder;
  }
}
