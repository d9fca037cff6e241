package dev.heapql.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs programs that write their own heap to the file in their first argument. */
final class SelfDumps {
  private SelfDumps() {}

  static Path of(Class<?> program, String name) throws IOException {
    Path file = Path.of("target", name).toAbsolutePath();
    Files.deleteIfExists(file);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", "target/test-classes", program.getName(), file.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("the program failed");
    }
    return file;
  }
}
