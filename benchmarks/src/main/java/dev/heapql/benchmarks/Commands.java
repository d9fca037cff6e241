package dev.heapql.benchmarks;

import dev.heapql.benchmarks.shark.SharkLeaks;
import dev.heapql.benchmarks.shark.SharkOpen;
import dev.heapql.benchmarks.shark.SharkPath;
import dev.heapql.benchmarks.workload.Workload;
import dev.heapql.cli.shell.CompletionRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** The command line of each thing that the runner starts. */
record Commands(Plan plan, Scratch scratch) {
  /** Shark indexes in the Java heap. It gets the share of memory that HeapQL's launcher allows. */
  private static final List<String> MEMORY = List.of("-XX:MaxRAMPercentage=50");

  ProcessBuilder write(Workload workload, Path file) {
    return java(
        workload.jvmOptions(plan.scale()),
        Workload.class,
        workload.label(),
        Double.toString(plan.scale()),
        file.toString());
  }

  ProcessBuilder index(Dump dump, Path cache) {
    return java(MEMORY, IndexRun.class, dump.file().toString(), cache.toString());
  }

  ProcessBuilder run(Case each, Dump dump, Path cache) throws IOException {
    String file = dump.file().toString();
    String query = scratch.expand(each.query(), dump);
    int runs = plan.warmUps() + 1;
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
        Path script = Files.writeString(scratch.resolve("warm.js"), Plan.resource("warm.js"));
        yield heapql(
            each,
            dump,
            cache,
            List.of(
                "--param", "runs=" + runs, "--param", "query=" + query, "-f", script.toString()));
      }
    };
  }

  private ProcessBuilder heapql(Case each, Dump dump, Path cache, List<String> work) {
    ProcessBuilder builder =
        new ProcessBuilder(
            plan.root().resolve("heapql").toString(),
            dump.file().toString(),
            "--cache-dir",
            cache.toString());
    builder.command().addAll(work);
    for (String option : each.options()) {
      if (option.startsWith("-X")) {
        builder.environment().merge("JAVA_OPTS", option, (given, own) -> given + " " + own);
      } else {
        builder.command().add(scratch.expand(option, dump));
      }
    }
    return builder;
  }

  private static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(options);
    Collections.addAll(
        builder.command(), "-cp", System.getProperty("java.class.path"), main.getName());
    Collections.addAll(builder.command(), arguments);
    return builder;
  }
}
