package dev.heapql.cli.capture;

import dev.heapql.cli.run.Cleanups;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.StdIo;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * An app on the device that {@code adb} chooses, dumped by {@code am dumpheap}.
 *
 * @param name the name or id of the app's process
 * @param wantsBitmaps whether to ask for the pixels, which make the dump larger and slower to take
 * @param stallTimeout how long an unfinished dump may stay the same size, or the device be silent
 */
public record AndroidCapture(String name, boolean wantsBitmaps, Duration stallTimeout)
    implements Capture {
  /** Long enough for the collection that comes before the first byte, on a slow emulator. */
  public static final Duration DEFAULT_STALL_TIMEOUT = Duration.ofSeconds(60);

  public AndroidCapture {
    // adb hands its arguments to the device's shell as they are.
    if (!name.matches("\\w[\\w.:]*")) {
      throw Failure.usage("'" + name + "' is not a package name, such as com.example.app");
    }
  }

  @Override
  public void dumpTo(Path file, Runner runner) throws IOException {
    DeviceDump dump =
        new DeviceDump(this, findAdb(runner.io()), runner.watchdog().current()::throwIfStopped);
    Cleanups.Cleanup removal = runner.cleanups().add(dump::remove);
    try (removal) {
      dump.start();
      dump.pullWhenComplete(file);
    }
  }

  private static ExternalTool findAdb(StdIo io) {
    List<Path> folders = new ArrayList<>(ExternalTool.searchPath(io));
    io.variable("ANDROID_HOME").ifPresent(sdk -> folders.add(Path.of(sdk, "platform-tools")));
    return ExternalTool.find("adb", folders)
        .orElseThrow(
            () -> Failure.usage("--adb needs adb, on the PATH or in $ANDROID_HOME/platform-tools"));
  }
}
