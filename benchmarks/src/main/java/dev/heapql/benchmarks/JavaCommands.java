package dev.heapql.benchmarks;

import dev.heapql.benchmarks.workload.Workload;
import dev.heapql.benchmarks.workload.WorkloadHistogram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The commands that run this module's own programs, each in a JVM of its own. */
final class JavaCommands {
  /** Shark indexes in the Java heap. It gets the share of memory that HeapQL's launcher allows. */
  private static final List<String> MEMORY = List.of("-XX:MaxRAMPercentage=50");

  private static final Path OWN_JDK = Path.of(System.getProperty("java.home"));

  static final String CLASS_PATH = System.getProperty("java.class.path");

  private JavaCommands() {}

  static ProcessBuilder of(Class<?> main, String... arguments) {
    return java(OWN_JDK, MEMORY, CLASS_PATH, main, arguments);
  }

  /** A program that uses the library, which it finds first in this build's jars. */
  static ProcessBuilder on(HeapQlBuild build, Class<?> main, String... arguments) {
    Path jdk = build.libraryJdk();
    return jdk == null
        ? java(OWN_JDK, MEMORY, beforeOwn(build.jars()), main, arguments)
        : java(jdk, List.of(), beforeOwn(build.jars()), main, arguments);
  }

  /** The same, in a JVM that is started as the build's launcher starts its own. */
  static ProcessBuilder asLauncher(HeapQlBuild build, Class<?> main, String... arguments)
      throws IOException {
    LauncherCommand launcher = LauncherCommand.of(build);
    return java(
        launcher.jdk(), launcher.options(), beforeOwn(launcher.classPath()), main, arguments);
  }

  static ProcessBuilder dump(Path root, Workload workload, double scale, Path file)
      throws IOException {
    ProcessBuilder command = running(root, workload, scale, Workload.class);
    command.command().add(file.toString());
    return command;
  }

  static ProcessBuilder histogram(Path root, Workload workload, double scale) throws IOException {
    return running(root, workload, scale, WorkloadHistogram.class);
  }

  static ProcessBuilder compareWithDuckDb(BenchmarkOptions options, String[] arguments)
      throws IOException {
    ProcessBuilder command = asLauncher(options.builds().get(0), DuckDbComparison.class, arguments);
    command.command().add(1, "-Dheapql.root=" + options.root());
    return command;
  }

  static void addToJavaOpts(ProcessBuilder launcher, String options) {
    launcher.environment().merge("JAVA_OPTS", options, (given, own) -> given + " " + own);
  }

  static Path javaOf(Path jdk) {
    return jdk.resolve("bin/java");
  }

  private static ProcessBuilder running(Path root, Workload workload, double scale, Class<?> main)
      throws IOException {
    List<String> options = new ArrayList<>(workload.jvmOptions(scale));
    String classPath = CLASS_PATH;
    if (workload == Workload.SPRING) {
      ShopBuild shop = ShopBuild.ofCheckout(root);
      options.add(shop.temporaryFolderOption());
      classPath = beforeOwn(shop.classPath());
    }
    return java(OWN_JDK, options, classPath, main, workload.label(), Double.toString(scale));
  }

  private static String beforeOwn(String classPath) {
    return classPath + File.pathSeparator + CLASS_PATH;
  }

  private static ProcessBuilder java(
      Path jdk, List<String> options, String classPath, Class<?> main, String... arguments) {
    ProcessBuilder builder = new ProcessBuilder(javaOf(jdk).toString());
    builder.command().addAll(options);
    Collections.addAll(builder.command(), "-cp", classPath, main.getName());
    Collections.addAll(builder.command(), arguments);
    return builder;
  }
}
