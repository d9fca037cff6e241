package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.cli.capture.AndroidCapture;
import dev.heapql.cli.capture.Capture;
import dev.heapql.cli.run.Runner;
import dev.heapql.cli.run.Settings;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class AndroidCaptureTest {
  @TempDir Path folder;

  @BeforeEach
  void installStandInAdb() throws IOException {
    try (InputStream script = AndroidCaptureTest.class.getResourceAsStream("adb")) {
      Files.copy(script, folder.resolve("adb"));
    }
    assertThat(folder.resolve("adb").toFile().setExecutable(true)).isTrue();
    Files.copy(Path.of(Run.SAMPLE), folder.resolve("heap"));
    Files.createDirectory(folder.resolve("device"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.example.modern", "com.example.old"})
  void pullsAnAppsDumpWhenItIsWholeAndCleansUp(String app) throws IOException {
    Path saved = folder.resolve("saved.hprof");

    Run run = adb(app, "--save=" + saved);

    assertThat(run.output()).contains("com.example.shop.MainActivity");
    assertThat(saved).hasSameBinaryContentAs(Path.of(Run.SAMPLE));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
        .isEqualTo("rw-------");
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

  @ParameterizedTest
  @CsvSource({
    "com.example.dying, stopped writing",
    "com.example.hanging, stopped writing",
    "com.example.crashing, the app died",
    "com.example.unplugged, does not answer"
  })
  void givesUpOnADumpThatNeverEndsAndKeepsNothing(String app, String reason) throws IOException {
    Path saved = Files.createDirectory(folder.resolve("saved")).resolve("app.hprof");
    OutputStream nowhere = OutputStream.nullOutputStream();
    StdIo io =
        new StdIo(
            InputStream.nullInputStream(),
            nowhere,
            nowhere,
            Terminals.NONE,
            Map.of("PATH", folder.toString()));
    Runner runner = new Runner(io, new Settings());
    Capture capture = new AndroidCapture(app, /* wantsBitmaps= */ false, Duration.ofSeconds(1));

    assertThatThrownBy(() -> capture.take(Optional.of(saved), runner)).hasMessageContaining(reason);
    runner.cleanups().runAll();
    assertThat(saved.getParent()).isEmptyDirectory();
    assertThat(folder.resolve("device")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "26, --bitmaps, ''",
    "27, --bitmaps, -g",
    "35, --timing, -g",
    "35, --bitmaps, -g -b png",
    "36, --execute=select count(*) from Bitmaps(), -g -b png",
    "unknown, --bitmaps, ''"
  })
  void asksForWhatTheDeviceCanDoAndTheRunWants(String api, String flag, String options)
      throws IOException {
    Files.writeString(folder.resolve("api-level"), api + "\r\n");
    Files.createFile(folder.resolve("options"));

    assertThat(adb("com.example.modern", flag).output()).contains("MainActivity");
    assertThat(Files.readString(folder.resolve("options")).strip()).isEqualTo(options);
  }

  @Test
  void stopsWaitingAtTheTimeLimit() {
    assertThat(adb("com.example.hanging", "--timeout=300ms").error(2)).contains("timed out");
    assertThat(folder.resolve("device")).isEmptyDirectory();
  }

  @Test
  void savesOverNothingNotEvenALinkToNowhere() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("absent"));

    for (Path taken : List.of(link, folder.resolve("heap"))) {
      assertThat(adb("com.example.modern", "--save=" + taken).error(2)).contains("would overwrite");
    }
    assertThat(folder.resolve("absent")).doesNotExist();
  }

  @Test
  void leavesNoIndexOfADumpThatIsNotSaved() {
    Path cache = folder.resolve("cache");

    assertThat(adb("com.example.modern", "--cache-dir=" + cache).output()).contains("MainActivity");
    assertThat(cache).isEmptyDirectory();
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
