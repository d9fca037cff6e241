package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One dump on an Android device, from its first byte to its removal. No step waits for ever. */
final class DeviceDump {
  /** An app that is seen to be alive is most likely only slow. */
  private static final int TIMEOUT_FACTOR_WHILE_ALIVE = 5;

  /**
   * An app may die just after it has written a whole dump, and it takes a few polls to see that.
   */
  private static final int POLLS_AFTER_DEATH = 4;

  private static final int FIRST_API_THAT_COLLECTS = 27;
  private static final int FIRST_API_WITH_BITMAPS = 35;

  private static final Duration TIME_TO_REMOVE = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(250);
  private static final byte HEAP_DUMP_END = 0x2C;
  private static final int RECORD_HEADER_BYTES = 9;

  private final AndroidCapture app;
  private final ExternalTool adb;
  private final Runnable throwIfStopped;
  private final String remote = "/data/local/tmp/heapql-" + UUID.randomUUID() + ".hprof";

  /** Empty if the device cannot tell, as before Android 6. */
  private final String pidAtStart;

  private final StallTimer writing;
  private int pollsSinceDeath;

  DeviceDump(AndroidCapture app, ExternalTool adb, Runnable throwIfStopped) {
    this.app = app;
    this.adb = adb;
    this.throwIfStopped = throwIfStopped;
    this.pidAtStart = pid();
    this.writing =
        new StallTimer(
            app.stallTimeout().multipliedBy(pidAtStart.isEmpty() ? 1 : TIMEOUT_FACTOR_WHILE_ALIVE));
  }

  /** Newer devices answer when the app has finished, which is never if it dies. */
  void start() {
    Runnable whileWaiting =
        () -> {
          writing.observe(shell("ls", "-l", remote).text());
          awaitProgress();
        };
    ExternalTool.Reply reply = adb.run(whileWaiting, dumpCommand());
    // Before Android 7, adb shell ends with code 0 whatever happened on the device.
    if (!reply.succeeded() || reply.text().matches("(?s).*(Error|[Ee]xception|FAILED).*")) {
      throw app.failure(reply.errorLine());
    }
  }

  /**
   * Older devices return from {@code am dumpheap} while the app still writes. A steady size only
   * suggests that it has finished: the proof is the record that ends a dump.
   */
  void pullWhenComplete(Path file) throws IOException {
    String pulled = "";
    while (true) {
      String listing = require(shell("ls", "-l", remote)).text();
      if (!writing.observe(listing) && !listing.equals(pulled)) {
        pulled = listing;
        pull(file);
        if (isComplete(file)) {
          return;
        }
        Files.delete(file);
      }
      awaitProgress();
    }
  }

  /** Runs even after the work was stopped. */
  void remove() {
    StallTimer answer = new StallTimer(TIME_TO_REMOVE);
    try {
      adb.run(() -> requireAnswer(answer), "shell", "rm", "-f", remote);
    } catch (Failure silent) {
      // The command may yet arrive, and the outcome of the dump is the one to report.
    }
  }

  private void awaitProgress() {
    if (writing.hasExpired()) {
      throw app.failure("the app stopped writing before the dump was complete. It may have died");
    }
    boolean hasDied = !pidAtStart.isEmpty() && !pid().equals(pidAtStart);
    pollsSinceDeath = hasDied ? pollsSinceDeath + 1 : 0;
    if (pollsSinceDeath > POLLS_AFTER_DEATH) {
      throw app.failure("the app died before the dump was complete");
    }
    throwIfStopped.run();
    LockSupport.parkNanos(POLL.toNanos());
  }

  /** A device refuses an option that it does not know. */
  private String[] dumpCommand() {
    String level = shell("getprop", "ro.build.version.sdk").text().strip();
    int api = level.matches("\\d{1,4}") ? Integer.parseInt(level) : 0;

    List<String> words = new ArrayList<>(List.of("shell", "am", "dumpheap"));
    if (api >= FIRST_API_THAT_COLLECTS) {
      words.add("-g");
    }
    if (api >= FIRST_API_WITH_BITMAPS && app.wantsBitmaps()) {
      words.addAll(List.of("-b", "png"));
    }
    words.addAll(List.of(app.name(), remote));
    return words.toArray(String[]::new);
  }

  private String pid() {
    String answer = shell("pidof", app.name()).text().strip();
    return answer.matches("\\d+") ? answer : "";
  }

  private void pull(Path file) {
    StallTimer copying = new StallTimer(app.stallTimeout());
    Runnable whileWaiting =
        () -> {
          throwIfStopped.run();
          copying.observe(Long.toString(file.toFile().length()));
          requireAnswer(copying);
        };
    require(adb.run(whileWaiting, "pull", remote, file.toString()));
  }

  private ExternalTool.Reply shell(String... words) {
    StallTimer answer = new StallTimer(app.stallTimeout());
    Runnable whileWaiting =
        () -> {
          throwIfStopped.run();
          requireAnswer(answer);
        };
    return adb.run(
        whileWaiting, Stream.concat(Stream.of("shell"), Stream.of(words)).toArray(String[]::new));
  }

  private void requireAnswer(StallTimer timer) {
    if (timer.hasExpired()) {
      throw app.failure("the device does not answer");
    }
  }

  private ExternalTool.Reply require(ExternalTool.Reply reply) {
    if (!reply.succeeded()) {
      throw app.failure(reply.errorLine());
    }
    return reply;
  }

  private static boolean isComplete(Path file) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      ByteBuffer last = ByteBuffer.allocate(RECORD_HEADER_BYTES);
      channel.position(Math.max(0, channel.size() - RECORD_HEADER_BYTES));
      return channel.read(last) == RECORD_HEADER_BYTES
          && last.get(0) == HEAP_DUMP_END
          && last.getInt(RECORD_HEADER_BYTES - Integer.BYTES) == 0;
    }
  }
}
