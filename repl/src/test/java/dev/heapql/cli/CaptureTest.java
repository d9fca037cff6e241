package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.cli.capture.AndroidCapture;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class CaptureTest {
  @TempDir Path folder;

  /** Holds a known object until its input ends. */
  static final class Target {
    static final Target KEPT = new Target();
    final int answer = Integer.parseInt("42");

    public static void main(String[] arguments) throws IOException {
      System.out.println(KEPT.answer);
      System.in.readAllBytes();
    }
  }

  @BeforeEach
  void installStandInAdb() throws IOException {
    try (InputStream script = CaptureTest.class.getResourceAsStream("adb")) {
      Files.copy(script, folder.resolve("adb"));
    }
    assertThat(folder.resolve("adb").toFile().setExecutable(true)).isTrue();
    Files.copy(Path.of(Run.SAMPLE), folder.resolve("heap"));
    Files.createDirectory(folder.resolve("device"));
  }

  @Test
  void dumpsALiveJvm() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process target =
        new ProcessBuilder(java, "-cp", "target/test-classes", Target.class.getName()).start();
    Path saved = folder.resolve("it's a=b.hprof");
    try {
      assertThat(target.getInputStream().read()).isEqualTo('4');

      Run run =
          Run.of(
              "--pid=" + target.pid(),
              "--save=" + saved,
              "--format=csv",
              "-e",
              "select answer from CaptureTest$Target");

      assertThat(run.output()).isEqualTo("answer\n42\n");
      assertThat(
              Run.of(
                      saved.toString(),
                      "--alignment=256",
                      "-e",
                      "select shallow from CaptureTest$Target")
                  .output())
          .contains("256 B");
      assertThat(Run.of("--pid=" + target.pid(), "--save=" + saved, "-e", "1").error(2))
          .contains("would overwrite");
    } finally {
      target.destroy();
    }
  }

  @Test
  void leavesAProcessThatIsNoJvmAlive() throws IOException {
    Process other = new ProcessBuilder("cat").start();
    try {
      assertThat(Run.of("--pid=" + other.pid(), "-e", "1").error(3)).contains("is not a JVM");
      assertThat(other.isAlive()).isTrue();
    } finally {
      other.destroy();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.example.modern", "com.example.old"})
  void pullsAnAppsDumpWhenItIsWholeAndCleansUp(String app) {
    Path saved = folder.resolve("saved.hprof");

    Run run = adb(app, "--save=" + saved);

    assertThat(run.output()).contains("com.example.shop.MainActivity");
    assertThat(saved).hasSameBinaryContentAs(Path.of(Run.SAMPLE));
    assertThat(folder.resolve("device")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "com.example.release, 3, Process not debuggable",
    "com.example.absent, 3, Unknown process",
    "two words, 2, not a package name"
  })
  void saysWhyAnAppCannotBeDumped(String app, int code, String reason) {
    assertThat(adb(app, "--timing").error(code)).contains(reason);
    assertThat(folder.resolve("device")).isEmptyDirectory();
  }

  @Test
  void keepsNothingOfADumpThatNeverEnds() {
    Path file = folder.resolve("saved.hprof");
    OutputStream nowhere = OutputStream.nullOutputStream();
    StdIo io =
        new StdIo(
            InputStream.nullInputStream(),
            nowhere,
            nowhere,
            Terminals.NONE,
            Map.of("PATH", folder.toString()));

    assertThatThrownBy(
            () -> new AndroidCapture("com.example.dying", Duration.ofMillis(600)).dumpTo(file, io))
        .hasMessageContaining("stopped writing");
    assertThat(file).doesNotExist();
    assertThat(folder.resolve("device")).isEmptyDirectory();
  }

  @Test
  void saysWhenThereIsNoAdb() {
    assertThat(Run.of("--adb", "com.example.modern", "-e", "1").error(2)).contains("needs adb");
  }

  private Run adb(String app, String flag) {
    return Run.with(
        "",
        Terminals.NONE,
        Map.of("PATH", folder.toString()),
        "--adb",
        app,
        flag,
        "-e",
        "instances(MainActivity)");
  }
}
