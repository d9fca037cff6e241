package dev.heapql.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a build's launcher starts the JVM.
 *
 * @param options all of them, with the archive of classes and those of {@code JAVA_OPTS}
 * @param classPath the archive is valid only for a class path that begins with this one
 */
record LauncherCommand(Path jdk, List<String> options, String classPath) {
  /** Asks the launcher, by having it start {@link #main} in place of HeapQL. */
  static LauncherCommand of(HeapQlBuild build) throws IOException {
    ProcessBuilder launcher = new ProcessBuilder(build.launcher().toString());
    // The JVM takes the first word that is no option for the main class, and passes it the rest.
    JavaCommands.addToJavaOpts(launcher, LauncherCommand.class.getName());
    launcher.environment().put("CLASSPATH", JavaCommands.CLASS_PATH);
    try (BufferedReader out = launcher.redirectError(Redirect.INHERIT).start().inputReader()) {
      List<String> words = out.lines().toList();
      int flag = words.indexOf("-cp");
      if (flag < 0) {
        throw new IOException(build.launcher() + " did not start a JVM");
      }
      return new LauncherCommand(
          Path.of(words.get(0)), words.subList(1, flag), words.get(flag + 1));
    }
  }

  /** Prints the JDK and then the command line, a word to a line. */
  public static void main(String[] rest) {
    System.out.println(System.getProperty("java.home"));
    ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(System.out::println);
    Stream.of(rest).forEach(System.out::println);
  }
}
