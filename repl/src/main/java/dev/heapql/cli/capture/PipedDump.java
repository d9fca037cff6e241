package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A dump on standard input. A dump is read at random, so it is first copied to a file. */
public final class PipedDump implements Capture {
  private static final int BUFFER_BYTES = 1 << 20;

  @Override
  public String name() {
    return "standard input";
  }

  @Override
  public String activity() {
    return "Reading a dump from standard input";
  }

  @Override
  public void dumpTo(Path file, Runner runner) throws IOException {
    if (runner.io().terminals().in()) {
      throw Failure.usage("- stands for a dump on standard input, which is a terminal");
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count = runner.io().in().read(buffer);
          count >= 0;
          count = runner.io().in().read(buffer)) {
        runner.watchdog().current().throwIfStopped();
        out.write(buffer, 0, count);
      }
    }
    if (Files.size(file) == 0) {
      throw Failure.unreadable(
          "standard input is empty, so the command that was to write the dump has failed");
    }
  }
}
