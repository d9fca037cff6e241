package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** However a run is stopped, it ends, says so in its JUnit file, and leaves no dump behind. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingIT {
  private static final String ENDLESS = "select 1 n from objects() a, objects() b, objects() c";

  @TempDir Path folder;
  private Path temporary;
  private Path device;

  @BeforeEach
  void installStandInAdb() throws IOException {
    try (InputStream script = StoppingIT.class.getResourceAsStream("adb")) {
      Files.copy(script, folder.resolve("adb"));
    }
    assertThat(folder.resolve("adb").toFile().setExecutable(true)).isTrue();
    Files.copy(Path.of(Run.SAMPLE), folder.resolve("heap"));
    device = Files.createDirectory(folder.resolve("device"));
    temporary = Files.createDirectory(folder.resolve("tmp"));
  }

  @Test
  void theTimeLimitEndsARunThatIsBlockedOnAPipe() throws IOException {
    Process reading =
        start("read.xml", "--timeout=1s", "heap", "--mapping=" + makeFifo(), "-e", "assert true");
    // Nobody reads this one's output, nor its errors.
    Process writing =
        start(
            "write.xml", "--timeout=3s", "--adb=com.example.modern", "--format=csv", "-e", ENDLESS);

    assertThat(List.of(exitCodeOf(reading), exitCodeOf(writing))).containsOnly(2);
    assertThat(folder.resolve("read.xml")).content().contains("<error", "timed out");
    assertThat(folder.resolve("write.xml")).content().contains("<error", "timed out");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void theTimeLimitEndsARunWhoseJUnitFileIsAPipeThatNobodyReads() throws IOException {
    Process run = start(makeFifo().toString(), "--timeout=1s", "-e", "assert true");

    assertThat(exitCodeOf(run)).isEqualTo(2);
    assertThat(run.getInputStream()).asString(UTF_8).contains("timed out");
  }

  @Test
  void theShellOffersToLeaveWorkThatDoesNotStop() throws Exception {
    try (Pty shell = new Pty(Installation.shared(), "heapql --timeout=500ms")) {
      shell.awaitPrompt();
      shell.type(":load " + makeFifo() + "\r");
      shell.await("the work does not stop");
      shell.type("\003");

      assertThat(shell.awaitExit()).isEqualTo(2);
    }
  }

  @Test
  void aSignalDuringACaptureCleansUpHereAndOnTheDevice() throws IOException {
    Process run = start("run.xml", "--adb=com.example.hanging", "-e", "assert true");
    awaitFile("com.example.hanging");

    run.toHandle().destroy();

    assertThat(exitCodeOf(run)).isEqualTo(143);
    assertThat(folder.resolve("run.xml")).content().contains("<error", "interrupted");
    assertThat(temporary).isEmptyDirectory();
    assertThat(device).isEmptyDirectory();
  }

  /** The same removes what Windows would not let a run delete. */
  @Test
  void theNextCaptureRemovesTheDumpOfAKilledRunButNotOfALivingOne() throws IOException {
    Process killed = start("killed.xml", "--adb=com.example.modern", "--format=csv", "-e", ENDLESS);
    assertThat(killed.getInputStream().readNBytes(1000)).contains('1');
    assertThat(exitCodeOf(start("first.xml", "--adb=com.example.modern", "-e", "1"))).isZero();
    assertThat(temporary).isDirectoryRecursivelyContaining("glob:**.hprof");

    exitCodeOf(killed.destroyForcibly());

    assertThat(exitCodeOf(start("second.xml", "--adb=com.example.modern", "-e", "1"))).isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  private Process start(String junit, String... arguments) throws IOException {
    Installation installation = Installation.shared();
    ProcessBuilder builder =
        installation.process(
            installation.home.resolve("bin/heapql").toString(), "--junit=" + junit);
    builder.command().addAll(List.of(arguments));
    builder.environment().merge("PATH", folder + ":", (path, first) -> first + path);
    builder.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
    return builder.directory(folder.toFile()).redirectErrorStream(true).start();
  }

  private Path makeFifo() throws IOException {
    Path fifo = folder.resolve("fifo");
    assertThat(exitCodeOf(new ProcessBuilder("mkfifo", fifo.toString()).start())).isZero();
    return fifo;
  }

  private void awaitFile(String name) {
    while (!Files.exists(folder.resolve(name))) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static int exitCodeOf(Process process) {
    return process.onExit().join().exitValue();
  }
}
