package dev.heapql.hprof;

import static dev.heapql.model.Snapshots.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpFile;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps that are compressed, or scattered over several files. */
class PackedDumpTest {
  @TempDir Path folder;
  private final DumpBuilder dump = Snapshots.furnish(DumpBuilder.hotSpot());

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 200})
  void gzipIsKnownByContent(int members) throws IOException {
    Snapshot snapshot = open(dump.toFile().gzipped(members));

    assertThat(contents(snapshot)).isEqualTo(plain());
    assertThat(snapshot.damage()).isEmpty();
  }

  @Test
  void zipMayHoldOtherFilesBesideTheDump() throws IOException {
    Path file = folder.resolve("bug report.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String name : List.of("logs/", "logs/café.hprof", "heap", "z.txt")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(name.equals("heap") ? dump.toFile().bytes() : new byte[0]);
      }
    }

    assertThat(contents(Snapshot.openUncached(file))).isEqualTo(plain());
  }

  @Test
  void zipOfSeveralDumpsIsRefused() {
    assertThatThrownBy(() -> open(dump.toFile().zipped("before.hprof", "after.hprof")))
        .isInstanceOf(InputError.class)
        .hasMessageContaining("holds several heap dumps");
  }

  @Test
  void archiveThatIsCutShortKeepsWhatItHas() throws IOException {
    for (DumpFile packed :
        List.of(dump.toFile().gzipped(1), dump.toFile().gzipped(5), dump.toFile().zipped("a"))) {
      Snapshot snapshot = open(packed.cutAt(packed.bytes().length - 300));

      assertThat(snapshot.damage()).contains("the archive is truncated");
      assertThat(snapshot.objects().instancesOf("shop.Cart")).isNotEmpty();
    }
  }

  @Test
  void archiveWithAWrongChecksumIsRefused() throws IOException {
    DumpFile packed = dump.toFile().gzipped(1);

    assertThatThrownBy(() -> open(packed.patched(packed.bytes().length - 8, 1, 2, 3, 4)))
        .isInstanceOf(InputError.class)
        .hasMessageContaining("is a damaged archive");
  }

  @Test
  void partsOfADeadWriterAreRead() throws IOException {
    List<String> whole = plain();
    Snapshot snapshot = Snapshot.openUncached(inParts(12));

    assertThat(contents(snapshot)).isEqualTo(whole);
    assertThat(snapshot.damage()).singleElement().asString().contains("the JVM died");
  }

  @Test
  void partsAreCompressedIfTheDumpIs() throws IOException {
    List<String> whole = plain();
    Path main = inParts(2);
    for (Path file : List.of(main, part(0), part(1))) {
      byte[] bytes = Files.readAllBytes(file);
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        out.write(bytes);
      }
    }
    Files.createFile(part(2));

    assertThat(contents(Snapshot.openUncached(main))).isEqualTo(whole);
  }

  @Test
  void partThatIsCutShortDoesNotSwallowTheNext() throws IOException {
    List<String> whole = plain();
    Path main = inParts(3);
    byte[] startOfASegment = {0x1C, 0, 0, 0, 0, 0, 0, 1, 0, 0x21, 0, 0};
    Files.write(part(0), startOfASegment, StandardOpenOption.APPEND);

    assertThat(contents(Snapshot.openUncached(main))).isEqualTo(whole);
  }

  @Test
  void writerThatDiedWhileMergingRepeatsNothing() throws IOException {
    List<String> whole = plain();
    Path main = inParts(3);
    byte[] second = Files.readAllBytes(part(1));
    Files.write(main, Files.readAllBytes(part(0)), StandardOpenOption.APPEND);
    Files.delete(part(0));
    Files.write(main, Arrays.copyOf(second, second.length - 4), StandardOpenOption.APPEND);

    assertThat(contents(Snapshot.openUncached(main))).isEqualTo(whole);
  }

  @Test
  void partsBesideAFinishedDumpAreIgnored() throws IOException {
    DumpFile finished = dump.toFile();
    dump.string("only in the older dump");
    inParts(2);

    for (DumpFile file : List.of(finished, finished.gzipped(1))) {
      Snapshot snapshot = open(file);

      assertThat(snapshot.damage()).isEmpty();
      assertThat(contents(snapshot)).noneMatch(line -> line.contains("older"));
    }
  }

  @Test
  void partsWithoutTheirDumpAreNamed() throws IOException {
    Path main = inParts(2);
    Files.write(main, new byte[0]);

    assertThatThrownBy(() -> Snapshot.openUncached(main))
        .hasMessageContaining("the objects in heap.hprof.p0");
    assertThatThrownBy(() -> Snapshot.openUncached(part(0)))
        .hasMessageContaining("one part of an unfinished dump");
  }

  @Test
  void aPartThatLeadsOutOfTheDumpsFolderIsRefused() throws IOException {
    Path main = inParts(2);
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere")).resolve("objects");
    Files.createSymbolicLink(part(1), Files.move(part(1), elsewhere));

    assertThatThrownBy(() -> Snapshot.openUncached(main))
        .isInstanceOf(InputError.class)
        .hasMessageContaining("heap.hprof.p1 is really in another folder");
  }

  @Test
  void aDumpAndItsPartsMayAllBeLinks() throws IOException {
    Path main = inParts(2);
    Path links = Files.createDirectory(folder.resolve("links"));
    for (Path file : List.of(main, part(0), part(1))) {
      Files.createSymbolicLink(links.resolve(file.getFileName()), file);
    }

    assertThat(contents(Snapshot.openUncached(links.resolve("heap.hprof"))))
        .isEqualTo(contents(Snapshot.openUncached(main)));
  }

  private Path inParts(int parts) throws IOException {
    dump.framing().recordsPerSegment(8).withoutEnd();
    return dump.toFile().writeInParts(folder.resolve("heap.hprof"), parts);
  }

  private Path part(int number) {
    return folder.resolve("heap.hprof.p" + number);
  }

  private List<String> plain() {
    return contents(Snapshot.openUncached(dump.writeTo(folder.resolve("plain.hprof"))));
  }

  private Snapshot open(DumpFile file) {
    Path path = folder.resolve("heap.hprof");
    // A mapped file must not be written over.
    path.toFile().delete();
    return Snapshot.openUncached(file.writeTo(path));
  }
}
