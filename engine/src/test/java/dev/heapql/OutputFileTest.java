package dev.heapql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class OutputFileTest {
  private static final OutputFile.Content NEW = stream -> stream.write("new".getBytes(UTF_8));

  @TempDir Path folder;

  @Test
  void aFailureHalfwayLeavesTheOldFileAndNoOther() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    OutputFile.Content half =
        stream -> {
          NEW.writeTo(stream);
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> OutputFile.at(file).replacing("old"::equals).write(half))
        .hasMessageContaining("No space left");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void aFileThatAppearsMeanwhileIsNotReplaced() {
    Path file = folder.resolve("out");

    assertThatThrownBy(() -> OutputFile.at(file).write(stream -> Files.writeString(file, "mine")))
        .hasMessageContaining("a file is in the way");

    assertThat(file).hasContent("mine");
  }

  @Test
  void theDumpIsNotReplacedUnderAnyName() throws IOException {
    Path dump = Files.writeString(folder.resolve("dump"), "dump");
    Path soft = Files.createSymbolicLink(folder.resolve("soft"), dump);
    Path hard = Files.createLink(folder.resolve("hard"), dump);

    assertThat(List.of(dump, soft, hard))
        .allMatch(
            name -> OutputFile.at(name).replacing(any -> true).madeFrom(List.of(dump)).isBlocked());
  }

  @Test
  void aLinkIsFollowedAndStaysEvenIfItsTargetIsYetToBeMade() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later/out"));
    assertThat(OutputFile.at(link).isSameAs(folder.resolve("later/out"))).isTrue();

    OutputFile.at(link).write(NEW);

    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("later/out")).hasContent("new");
  }

  @Test
  void aLoopOfLinksIsAnError() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

    assertThatThrownBy(() -> OutputFile.at(link).write(NEW)).hasMessageContaining("symbolic links");
  }

  @Test
  void aPipeIsWrittenToAndStaysAPipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<String> reader = new FutureTask<>(() -> Files.readString(pipe));
    new Thread(reader).start();

    OutputFile.at(pipe).write(NEW);

    assertThat(reader.get()).isEqualTo("new");
    assertThat(Files.isRegularFile(pipe)).isFalse();
  }

  @Test
  void theModeIsTheUsualOneLessWhatTheDumpOrTheOldFileWithholds() throws IOException {
    Path dump = Files.createFile(folder.resolve("dump"));
    String usual = modeOf(dump);
    Path file = folder.resolve("out");
    OutputFile output = OutputFile.at(file).replacing(any -> true).madeFrom(List.of(dump));

    output.write(NEW);
    assertThat(modeOf(file)).isEqualTo(usual);

    Files.setPosixFilePermissions(dump, PosixFilePermissions.fromString("r--r-----"));
    output.write(NEW);
    assertThat(modeOf(file)).isEqualTo(usual.substring(0, 6) + "---");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    output.write(NEW);
    assertThat(modeOf(file)).isEqualTo("rw-------");
  }

  private static String modeOf(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
