package dev.heapql.cli.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A program that is run to its end, with no shell in between. */
record ExternalTool(Path executable) {
  private static final Duration POLL = Duration.ofMillis(20);

  /** They are meant for HeapQL's own JVM: a second one would open the same debugging port, say. */
  private static final List<String> JVM_OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** What a run of the program printed, on either stream, and whether it ended with code 0. */
  record Reply(boolean succeeded, String text) {
    /** The line that best says what went wrong. */
    String errorLine() {
      List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
      return lines.stream()
          .filter(line -> line.matches("(?i).*(exception:|error|failed|unable).*"))
          .findFirst()
          .orElse(lines.isEmpty() ? "it gave no reason" : lines.get(lines.size() - 1));
    }
  }

  /** Looks in each folder in turn. */
  static Optional<ExternalTool> find(String name, List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> Stream.of(folder.resolve(name), folder.resolve(name + ".exe")))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(ExternalTool::new);
  }

  /** The folders on the PATH. */
  static List<Path> searchPath(StdIo io) {
    return io.variable("PATH").stream()
        .flatMap(path -> Arrays.stream(path.split(File.pathSeparator)))
        .filter(folder -> !folder.isEmpty())
        .map(Path::of)
        .toList();
  }

  /**
   * Runs the program.
   *
   * @param whileWaiting is called many times a second, and ends the program by throwing
   */
  Reply run(Runnable whileWaiting, String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, executable.toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(JVM_OPTION_VARIABLES);
    try {
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        return awaitReply(process, whileWaiting);
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException e) {
      throw Failure.cannot("run " + executable, e);
    }
  }

  /** One iteration of a polling loop. */
  static void pause(Runnable whileWaiting) {
    whileWaiting.run();
    LockSupport.parkNanos(POLL.toNanos());
  }

  /** Never waits for the end of the output: the server that adb starts may hold that open. */
  private static Reply awaitReply(Process process, Runnable whileWaiting) throws IOException {
    InputStream output = process.getInputStream();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    while (process.isAlive()) {
      text.write(output.readNBytes(output.available()));
      pause(whileWaiting);
    }
    text.write(output.readNBytes(output.available()));
    return new Reply(process.exitValue() == 0, text.toString(UTF_8));
  }
}
