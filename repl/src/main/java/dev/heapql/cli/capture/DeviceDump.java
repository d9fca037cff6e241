package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One dump on an Android device, from its first byte to its removal. No step waits for ever. */
final class DeviceDump {
  /** An app that is seen to be alive is most likely only slow. */
  private static final int PATIENCE_FACTOR_WHILE_ALIVE = 5;

  /**
   * An app may die just after it has written a whole dump, and it takes a few looks to see that.
   */
  private static final int POLLS_AFTER_DEATH = 4;

  private static final Duration TIME_TO_REMOVE = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(250);
  private static final byte HEAP_DUMP_END = 0x2C;
  private static final int RECORD_HEADER_BYTES = 9;

  private final AndroidCapture app;
  private final Tool adb;
  private final Runnable throwIfStopped;
  private final String remote = "/data/local/tmp/heapql-" + UUID.randomUUID() + ".hprof";

  /** Empty if the device cannot tell, as before Android 6. */
  private final String pidAtStart;

  private final Patience writing;
  private int pollsSinceDeath;

  DeviceDump(AndroidCapture app, Tool adb, Runnable throwIfStopped) {
    this.app = app;
    this.adb = adb;
    this.throwIfStopped = throwIfStopped;
    this.pidAtStart = pid();
    this.writing =
        new Patience(
            app.patience().multipliedBy(pidAtStart.isEmpty() ? 1 : PATIENCE_FACTOR_WHILE_ALIVE));
  }

  /** Newer devices answer when the app has finished, which is never if it dies. */
  void start() {
    Runnable whileWaiting =
        () -> {
          writing.observe(shell("ls", "-l", remote).text());
          awaitProgress();
        };
    Tool.Reply reply = adb.run(whileWaiting, "shell", "am", "dumpheap", app.name(), remote);
    // Before Android 7, adb shell ends with code 0 whatever happened on the device.
    if (!reply.succeeded() || reply.text().matches("(?s).*(Error|[Ee]xception|FAILED).*")) {
      throw app.failure(reply.complaint());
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
    Patience answer = new Patience(TIME_TO_REMOVE);
    try {
      adb.run(() -> requireAnswer(answer), "shell", "rm", "-f", remote);
    } catch (Failure silent) {
      // The command may yet arrive, and the outcome of the dump is the one to tell.
    }
  }

  private void awaitProgress() {
    if (writing.isExhausted()) {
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

  private String pid() {
    String answer = shell("pidof", app.name()).text().strip();
    return answer.matches("\\d+") ? answer : "";
  }

  private void pull(Path file) {
    Patience copying = new Patience(app.patience());
    Runnable whileWaiting =
        () -> {
          throwIfStopped.run();
          copying.observe(Long.toString(file.toFile().length()));
          requireAnswer(copying);
        };
    require(adb.run(whileWaiting, "pull", remote, file.toString()));
  }

  private Tool.Reply shell(String... words) {
    Patience answer = new Patience(app.patience());
    Runnable whileWaiting =
        () -> {
          throwIfStopped.run();
          requireAnswer(answer);
        };
    return adb.run(
        whileWaiting, Stream.concat(Stream.of("shell"), Stream.of(words)).toArray(String[]::new));
  }

  private void requireAnswer(Patience patience) {
    if (patience.isExhausted()) {
      throw app.failure("the device does not answer");
    }
  }

  private Tool.Reply require(Tool.Reply reply) {
    if (!reply.succeeded()) {
      throw app.failure(reply.complaint());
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
