package dev.heapql.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs a process, and watches its time and its resident memory. Its standard output is dropped. */
final class TimedProcess {
  private static final long POLL_MILLIS = 20;
  private static final int ERROR_LINES_SHOWN = 4;
  private static final Pattern RESIDENT = Pattern.compile("Rss(Anon|File|Shmem):\\s*(\\d+) kB");

  private final Path errors;
  private final Duration timeout;
  private long anonymousBytes;
  private long fileBackedBytes;
  private double seconds;

  private TimedProcess(Path errors, Duration timeout) {
    this.errors = errors;
    this.timeout = timeout;
  }

  /** Runs a command to its end, with its standard error in the file {@code errors}. */
  static TimedProcess run(ProcessBuilder command, Path errors, Duration timeout)
      throws IOException, InterruptedException, RunFailure {
    TimedProcess stopwatch = new TimedProcess(errors, timeout);
    stopwatch.watch(
        command.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(errors.toFile()));
    return stopwatch;
  }

  /** The number in the last line of standard error that starts with this label. */
  double lastReported(String label) throws IOException, RunFailure {
    return Pattern.compile("(?m)^" + label + ": ([\\d.]+)")
        .matcher(errorText())
        .results()
        .map(match -> Double.valueOf(match.group(1)))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new RunFailure("it reported no " + label));
  }

  double seconds() {
    return seconds;
  }

  Measurement measurement(double countedSeconds, long cacheBytes) {
    return new Measurement(countedSeconds, anonymousBytes, fileBackedBytes, cacheBytes);
  }

  private void watch(ProcessBuilder command) throws IOException, InterruptedException, RunFailure {
    long start = System.nanoTime();
    Process process = command.start();
    try {
      process.getOutputStream().close();
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        sampleMemory(process.pid());
        if (System.nanoTime() - start > timeout.toNanos()) {
          throw new RunFailure("stopped after " + timeout.toSeconds() + " s");
        }
      }
      seconds = (System.nanoTime() - start) / 1e9;
    } finally {
      process.destroyForcibly().waitFor();
    }
    if (process.exitValue() != 0) {
      String firstLines =
          errorText().lines().limit(ERROR_LINES_SHOWN).collect(Collectors.joining("\n"));
      throw new RunFailure("exit code " + process.exitValue() + "\n" + firstLines);
    }
  }

  /** The kernel keeps a peak only of the sum, so the two kinds must be sampled. */
  private void sampleMemory(long pid) {
    String status;
    try {
      status = Files.readString(Path.of("/proc", Long.toString(pid), "status"));
    } catch (IOException endedOrNotLinux) {
      return;
    }
    long mapped = 0;
    for (Matcher line = RESIDENT.matcher(status); line.find(); ) {
      long bytes = Long.parseLong(line.group(2)) * 1024;
      if (line.group(1).equals("Anon")) {
        anonymousBytes = Math.max(anonymousBytes, bytes);
      } else {
        mapped += bytes;
      }
    }
    fileBackedBytes = Math.max(fileBackedBytes, mapped);
  }

  private String errorText() throws IOException {
    return new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
  }
}
