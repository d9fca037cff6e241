package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A person at the shell: types into a real terminal, made by {@code script}, and reads it. */
final class Pty implements AutoCloseable {
  /** The line editor turns on bracketed paste each time that it starts to read. */
  private static final String READING = "\033[?2004h";

  private static final Pattern ESCAPE_CODES =
      Pattern.compile("\033(\\[[0-9;?]*[a-zA-Z]|[=>]|\\(B)|\r");

  private final Process process;
  private final StringBuilder unread = new StringBuilder();

  Pty(Installation installation, String command) throws IOException {
    // A build that runs in the background ignores Ctrl-C, and the shell would inherit that.
    String start = "stty cols 80 rows 24; exec env --default-signal=INT " + command;
    ProcessBuilder builder = installation.process("script", "-qfec", start, "/dev/null");
    builder.environment().put("TERM", "xterm");
    process = builder.redirectErrorStream(true).start();
    Thread reader = new Thread(this::collect);
    reader.setDaemon(true);
    reader.start();
  }

  private void collect() {
    try (Reader screen = new InputStreamReader(process.getInputStream(), UTF_8)) {
      char[] chunk = new char[8192];
      for (int length = screen.read(chunk); length >= 0; length = screen.read(chunk)) {
        synchronized (unread) {
          unread.append(chunk, 0, length);
          unread.notifyAll();
        }
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  void type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Types the keys and Enter, and gives what appears before the next prompt. */
  String enter(String keys) throws IOException, InterruptedException {
    type(keys + "\r");
    return awaitPrompt();
  }

  String awaitPrompt() throws InterruptedException {
    return await(READING);
  }

  /** Waits for the text, and gives all that appeared up to its end, without escape codes. */
  String await(String text) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    synchronized (unread) {
      while (unread.indexOf(text) < 0) {
        assertThat(System.nanoTime())
            .as("waiting for '%s' after:%n%s", text, unread)
            .isLessThan(deadline);
        unread.wait(100);
      }
      int end = unread.indexOf(text) + text.length();
      String seen = unread.substring(0, end);
      unread.delete(0, end);
      return ESCAPE_CODES.matcher(seen).replaceAll("");
    }
  }

  /** Presses Ctrl-D, and gives the exit code. */
  int leave() throws IOException, InterruptedException {
    type("\004");
    return awaitExit();
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
