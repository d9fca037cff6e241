package dev.heapql.frameworks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the programs that tests start. */
final class Processes {
  private static final int MOST_MINUTES = 5;

  private Processes() {}

  /** Runs a command to its end, and fails with its output unless it has written a file. */
  static void run(List<String> command, Path log, Path written) throws IOException {
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      if (!process.waitFor(MOST_MINUTES, TimeUnit.MINUTES) || !Files.exists(written)) {
        throw new AssertionError(
            "%s did not finish %s:%n%s".formatted(command.get(0), written, Files.readString(log)));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    } finally {
      process.destroyForcibly();
    }
  }
}
