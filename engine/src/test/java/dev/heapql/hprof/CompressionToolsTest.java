package dev.heapql.hprof;

import static dev.heapql.model.Snapshots.contents;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps as the real tools pack them. A case is skipped if its tool is not installed. */
@DisabledOnOs(OS.WINDOWS)
class CompressionToolsTest {
  @TempDir Path folder;

  /** The dump spans several blocks of each format, so that a cut leaves some of them whole. */
  @BeforeEach
  void writeDumpAndLog() throws IOException {
    DumpBuilder dump = Snapshots.furnish(DumpBuilder.hotSpot());
    Random random = new Random(1);
    byte[] noise = new byte[1000];
    for (int i = 0; i < 200; i++) {
      random.nextBytes(noise);
      dump.string(HexFormat.of().formatHex(noise));
    }
    dump.writeTo(folder.resolve("heap"));
    Files.writeString(folder.resolve("log"), "started\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zstd -c heap",
        "zstd --long=28 <heap",
        "pzstd -c heap",
        "xz -c heap",
        "bzip2 -c heap",
        "head -c 9999 heap | zstd; tail -c +10000 heap | zstd",
        "head -c 9999 heap | xz; tail -c +10000 heap | xz",
        "head -c 9999 heap | bzip2; tail -c +10000 heap | bzip2",
        "tar cf - heap",
        "tar cf - --format=pax log heap log",
        "mkdir tmp; cp heap log tmp; tar czf - tmp",
        "tar cf - log heap | zstd",
        "tar cf - log heap | xz",
        "tar cf - log heap | bzip2",
        "gzip -k log heap; tar cf - log.gz heap.gz",
        "(head -c 9999 heap | gzip; tail -c +10000 heap | gzip) >members; tar czf - members",
        "cp log BZh9; tar cf - BZh9 heap",
        "gzip -c heap | zstd"
      })
  void isReadWhole(String command) throws Exception {
    Snapshot snapshot = open(outputOf(command));

    assertThat(snapshot.damage()).isEmpty();
    assertThat(contents(snapshot))
        .isEqualTo(contents(Snapshot.openUncached(folder.resolve("heap"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"zstd -c heap", "xz -c heap", "bzip2 -1c heap", "tar cf - heap", "tar czf - heap"})
  void keepsWhatComesBeforeACut(String command) throws Exception {
    byte[] packed = outputOf(command);

    Snapshot snapshot = open(Arrays.copyOf(packed, packed.length * 3 / 4));

    assertThat(snapshot.damage()).contains("the archive is truncated");
    assertThat(snapshot.objects().instancesOf("shop.Cart")).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd -c heap", "xz -c heap", "bzip2 -1c heap", "tar czf - heap"})
  void isDamagedWithoutItsLastByte(String command) throws Exception {
    byte[] packed = outputOf(command);

    assertThat(open(Arrays.copyOf(packed, packed.length - 1)).damage())
        .contains("the archive is truncated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd -c heap", "xz -c heap", "bzip2 -c heap", "tar czf - heap"})
  void isRefusedWithAFlippedBit(String command) throws Exception {
    byte[] packed = outputOf(command);
    packed[packed.length / 2] ^= 4;

    assertRefused(packed, "is a damaged archive");
  }

  @Test
  void tarWithADamagedHeaderIsRefused() throws Exception {
    byte[] packed = outputOf("tar cf - heap");
    int lastDigitOfSize = 134;
    packed[lastDigitOfSize] ^= 1;

    assertRefused(packed, "is a damaged archive");
  }

  @Test
  void tarNeedsExactlyOneDump() throws Exception {
    assertRefused(outputOf("tar czf - log"), "is a tar archive with no heap dump in it");
    assertRefused(outputOf("gzip -k heap; tar cf - heap log heap.gz"), "holds several heap dumps");
  }

  @Test
  void otherContentIsNamed() throws Exception {
    assertRefused(outputOf("zstd -c log"), "is a text file");
  }

  @Test
  void layersAreLimited() throws Exception {
    assertRefused(outputOf("gzip -c heap | gzip | gzip | gzip | gzip"), "more than 4 times");
  }

  private void assertRefused(byte[] packed, String reason) {
    assertThatThrownBy(() -> open(packed))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("\n");
  }

  private Snapshot open(byte[] packed) throws IOException {
    return Snapshot.openUncached(Files.write(Files.createTempFile(folder, "packed", ""), packed));
  }

  private byte[] outputOf(String command) throws IOException, InterruptedException {
    Process shell = new ProcessBuilder("sh", "-ec", command).directory(folder.toFile()).start();
    byte[] output = shell.getInputStream().readAllBytes();
    String errors = new String(shell.getErrorStream().readAllBytes(), UTF_8);
    int status = shell.waitFor();
    int commandNotFound = 127;
    assumeFalse(status == commandNotFound, errors);
    assertThat(status).as(errors).isZero();
    return output;
  }
}
