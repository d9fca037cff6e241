package dev.heapql.benchmarks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs a process, and watches its time and its resident memory. */
final class TimedProcess {
  private static final long POLL_MILLIS = 20;
  private static final int ERROR_LINES_SHOWN = 4;
  private static final Pattern RESIDENT = Pattern.compile("Rss(Anon|File|Shmem):\\s*(\\d+) kB");

  private final Duration timeout;
  private long anonymousBytes;
  private long fileBackedBytes;
  private double seconds;
  private String messages = "";

  private TimedProcess(Duration timeout) {
    this.timeout = timeout;
  }

  /** Runs a command to its end, and appends its standard error to the file {@code messages}. */
  static TimedProcess run(ProcessBuilder command, Path messages, Duration timeout)
      throws IOException, InterruptedException, RunFailure {
    TimedProcess timed = new TimedProcess(timeout);
    int exitCode = timed.watch(command.redirectError(Redirect.appendTo(messages.toFile())));
    timed.messages = new String(Files.readAllBytes(messages), StandardCharsets.UTF_8);
    if (exitCode != 0) {
      String firstLines =
          timed.messages.lines().limit(ERROR_LINES_SHOWN).collect(Collectors.joining("\n"));
      throw new RunFailure("exit code " + exitCode + "\n" + firstLines);
    }
    return timed;
  }

  /** For the shell, which goes on after an error. */
  void requireNoErrorMessage() throws RunFailure {
    Matcher error = Pattern.compile("\\berror: .*").matcher(messages);
    if (error.find()) {
      throw new RunFailure(error.group());
    }
  }

  /** The number after the last mention of this label in the messages. */
  double lastReported(String label) throws RunFailure {
    return Pattern.compile("\\b" + label + ": ([\\d.]+)")
        .matcher(messages)
        .results()
        .map(match -> Double.valueOf(match.group(1)))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new RunFailure("it reported no " + label));
  }

  /** For a {@link SampledRun}. */
  PassTimes profile() {
    return PassTimes.parse(messages, seconds);
  }

  double seconds() {
    return seconds;
  }

  Measurement.Memory memory() {
    return new Measurement.Memory(anonymousBytes, fileBackedBytes);
  }

  /** Returns the exit code. */
  private int watch(ProcessBuilder command) throws IOException, InterruptedException, RunFailure {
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
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
    return process.exitValue();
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
}
