package dev.heapql.frameworks;

import com.example.support.Dumps;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A program of {@code com.example}, which runs in a JVM of its own until it dumps its heap: by
 * {@link Dumps#dumpAndExit}, or by running out of memory. Its servers must listen on loopback only.
 */
public final class Program {
  private static final Path CLASSES = Path.of("target", "test-classes").toAbsolutePath();

  private final String mainClass;
  private final List<String> libraries = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private Path javaHome = Path.of(System.getProperty("java.home"));

  private Program(Class<?> main) {
    this.mainClass = main.getName();
  }

  public static Program of(Class<?> main) {
    return new Program(main);
  }

  /** Adds libraries, each as {@code group:artifact:version}. */
  public Program with(String... coordinates) {
    libraries.addAll(List.of(coordinates));
    return this;
  }

  public Program jvmOptions(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  public Program arguments(String... more) {
    arguments.addAll(List.of(more));
    return this;
  }

  public Program on(Path otherJavaHome) {
    javaHome = otherJavaHome;
    return this;
  }

  /** Runs it, and gives the dump that it wrote into an empty folder. */
  public Path dump(Path folder) throws IOException {
    Path dump = Files.createDirectories(folder).resolve("program.hprof");
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin").resolve("java").toString());
    command.add("-D" + Dumps.FILE_PROPERTY + "=" + dump);
    command.add("-XX:HeapDumpPath=" + dump);
    command.addAll(List.of("-XX:+HeapDumpOnOutOfMemoryError", "-XX:+ExitOnOutOfMemoryError"));
    // It runs for seconds, which the optimizing compiler would not repay.
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(options);
    command.addAll(List.of("-cp", classpath(), mainClass));
    command.addAll(arguments);
    Processes.run(command, folder.resolve("program.log"), dump);
    return dump;
  }

  /** Runs it, and opens its dump. */
  public Heap open(Path folder) throws IOException {
    return Heap.open(
        dump(folder), HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")));
  }

  private String classpath() throws IOException {
    String jars = Libraries.classpathOf(libraries);
    return jars.isEmpty() ? CLASSES.toString() : CLASSES + File.pathSeparator + jars;
  }
}
