package dev.heapql.benchmarks;

import dev.heapql.benchmarks.workload.Workload;
import dev.heapql.benchmarks.workload.WorkloadHistogram;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The commands that run this module's own programs, each in a JVM of its own. */
final class JavaCommands {
  /** Shark indexes in the Java heap. It gets the share of memory that HeapQL's launcher allows. */
  private static final List<String> MEMORY = List.of("-XX:MaxRAMPercentage=50");

  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private JavaCommands() {}

  static ProcessBuilder of(Class<?> main, String... arguments) {
    return java(MEMORY, CLASS_PATH, main, arguments);
  }

  /** A program that uses the library, which it finds first in this build's jars. */
  static ProcessBuilder on(HeapQlBuild build, Class<?> main, String... arguments) {
    return java(MEMORY, build.jars() + File.pathSeparator + CLASS_PATH, main, arguments);
  }

  static ProcessBuilder dump(Workload workload, double scale, Path file) {
    ProcessBuilder command = running(workload, scale, Workload.class);
    command.command().add(file.toString());
    return command;
  }

  static ProcessBuilder histogram(Workload workload, double scale) {
    return running(workload, scale, WorkloadHistogram.class);
  }

  static ProcessBuilder compareWithDuckDb(Path root, String[] arguments) throws IOException {
    // Among the options are those that the JVM derived, some of which are diagnostic.
    List<String> options = new ArrayList<>(List.of("-XX:+UnlockDiagnosticVMOptions"));
    options.addAll(launcherOptions(root));
    options.add("-Dheapql.root=" + root);
    return java(options, CLASS_PATH, DuckDbComparison.class, arguments);
  }

  static void addToJavaOpts(ProcessBuilder launcher, String options) {
    launcher.environment().merge("JAVA_OPTS", options, (given, own) -> given + " " + own);
  }

  /** Asks the launcher for the options that it gives the JVM, those of JAVA_OPTS included. */
  private static List<String> launcherOptions(Path root) throws IOException {
    Path script = root.resolve("repl/src/main/dist/bin/heapql");
    ProcessBuilder launcher = new ProcessBuilder("sh", script.toString());
    // The JVM stops before it looks for HeapQL, and -Xshare keeps the launcher from archiving it.
    addToJavaOpts(launcher, "-Xshare:auto -XX:+PrintCommandLineFlags -version");
    try (BufferedReader out = launcher.redirectError(Redirect.DISCARD).start().inputReader()) {
      String flags =
          out.lines()
              .filter(line -> line.startsWith("-XX:"))
              .findFirst()
              .orElseThrow(() -> new IOException(script + " did not start a JVM"));
      return Stream.of(flags.split(" "))
          .filter(flag -> !flag.endsWith("PrintCommandLineFlags"))
          .toList();
    }
  }

  private static ProcessBuilder running(Workload workload, double scale, Class<?> main) {
    return java(
        workload.jvmOptions(scale), CLASS_PATH, main, workload.label(), Double.toString(scale));
  }

  private static ProcessBuilder java(
      List<String> options, String classPath, Class<?> main, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(options);
    Collections.addAll(builder.command(), "-cp", classPath, main.getName());
    Collections.addAll(builder.command(), arguments);
    return builder;
  }
}
