package dev.heapql.cli.capture;

import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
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

/**
 * An app on the device that {@code adb} chooses, dumped by {@code am dumpheap}.
 *
 * @param name the name or id of the app's process
 * @param patience how long an unfinished dump may stay the same size
 */
public record AndroidCapture(String name, Duration patience) implements Capture {
  /** Long enough for the collection that comes before the first byte, on a slow emulator. */
  public static final Duration USUAL_PATIENCE = Duration.ofSeconds(60);

  private static final Duration POLL = Duration.ofMillis(250);
  private static final byte HEAP_DUMP_END = 0x2C;
  private static final int RECORD_HEADER_BYTES = 9;

  public AndroidCapture {
    // adb hands its arguments to the device's shell as they are.
    if (!name.matches("\\w[\\w.:]*")) {
      throw Failure.wrongCall("'" + name + "' is not a package name, such as com.example.app");
    }
  }

  @Override
  public void dumpTo(Path file, StdIo io) {
    Tool adb = findAdb(io);
    String remote = "/data/local/tmp/heapql-" + UUID.randomUUID() + ".hprof";
    Thread cleanUp = new Thread(() -> adb.run("shell", "rm", "-f", remote));
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      Tool.Reply reply = adb.run("shell", "am", "dumpheap", name, remote);
      // Before Android 7, adb shell ends with code 0 whatever happened on the device.
      if (!reply.succeeded() || reply.text().matches("(?s).*(Error|[Ee]xception|FAILED).*")) {
        throw failure(reply.complaint());
      }
      pullWhenComplete(adb, remote, file);
    } catch (IOException e) {
      throw Failure.cannot("read " + file, e);
    } finally {
      adb.run("shell", "rm", "-f", remote);
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
  }

  /**
   * Older devices return from {@code am dumpheap} while the app still writes. A steady size only
   * suggests that it has finished: the proof is the record that ends a dump.
   */
  private void pullWhenComplete(Tool adb, String remote, Path file) throws IOException {
    String previous = "";
    String pulled = "";
    long changed = System.nanoTime();
    while (System.nanoTime() - changed < patience.toNanos()) {
      String listing = require(adb.run("shell", "ls", "-l", remote)).text();
      if (!listing.equals(previous)) {
        previous = listing;
        changed = System.nanoTime();
      } else if (!listing.equals(pulled)) {
        pulled = listing;
        require(adb.run("pull", remote, file.toString()));
        if (isComplete(file)) {
          return;
        }
        Files.delete(file);
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    throw failure("the app stopped writing before the dump was complete. It may have died");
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

  private Tool.Reply require(Tool.Reply reply) {
    if (!reply.succeeded()) {
      throw failure(reply.complaint());
    }
    return reply;
  }

  private Failure failure(String reason) {
    return Failure.unreadable("cannot dump " + name + ": " + reason);
  }

  private static Tool findAdb(StdIo io) {
    List<Path> folders = new ArrayList<>(Tool.searchPath(io));
    io.variable("ANDROID_HOME").ifPresent(sdk -> folders.add(Path.of(sdk, "platform-tools")));
    return Tool.find("adb", folders)
        .orElseThrow(
            () ->
                Failure.wrongCall(
                    "--adb needs adb, on the PATH or in $ANDROID_HOME/platform-tools"));
  }
}
