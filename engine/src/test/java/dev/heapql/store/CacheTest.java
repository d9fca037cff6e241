package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.heapql.hprof.DumpFile;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.Snapshots;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it changes files that are mapped")
class CacheTest {
  @TempDir Path folder;
  private Path directory;
  private Cache cache;
  private Path dump;
  private List<String> truth;

  @BeforeEach
  void writeDump() throws IOException {
    directory = folder.resolve("my cache");
    cache = new Cache(directory);
    dump = Files.write(folder.resolve("app.hprof"), saying("first"));
    truth = Snapshots.contents(Snapshot.openUncached(dump));
  }

  @Test
  void secondRunBuildsNothing() {
    assertThat(stagesBuilt()).contains("scanning", "dominators");
    assertThat(stagesBuilt()).isEmpty();
  }

  @Test
  void eachSettingGetsItsOwnAnswer() {
    for (SnapshotOptions settings :
        List.of(
            SnapshotOptions.DEFAULT,
            Snapshots.LIKE_MAT,
            new SnapshotOptions(
                false, 0, 16, 8, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of()))) {
      assertThat(Snapshots.contents(Indexer.open(dump, cache, settings)))
          .isEqualTo(Snapshots.contents(Snapshots.open(dump, settings)));
    }
  }

  @Test
  void dumpOfTheSameSizeAndTimeGetsANewIndexInPlaceOfTheOld() throws IOException {
    Indexer.read(dump, cache);
    Path old = cache.entries().get(0).folder();
    FileTime time = Files.getLastModifiedTime(dump);
    Files.setLastModifiedTime(Files.write(dump, saying("other")), time);

    assertThat(Indexer.read(dump, cache)).anyMatch(line -> line.contains("other"));
    assertThat(cache.entries()).extracting(Cache.Entry::folder).hasSize(1).doesNotContain(old);
  }

  @Test
  void anyFileMayBeFlippedCutOrLost() throws IOException {
    Indexer.read(dump, cache);
    List<UnaryOperator<byte[]>> faults =
        List.of(CacheTest::flipped, bytes -> Arrays.copyOf(bytes, bytes.length / 2), bytes -> null);
    Map<Path, byte[]> sound = new HashMap<>();
    for (Path file : Indexer.filesIn(directory)) {
      sound.put(file, Files.readAllBytes(file));
    }

    for (Path file : sound.keySet()) {
      for (UnaryOperator<byte[]> fault : faults) {
        cache.clear();
        Files.createDirectories(file.getParent());
        for (Map.Entry<Path, byte[]> each : sound.entrySet()) {
          byte[] bytes =
              each.getKey().equals(file) ? fault.apply(each.getValue()) : each.getValue();
          if (bytes != null) {
            Files.write(each.getKey(), bytes);
          }
        }

        assertThat(Indexer.read(dump, cache)).as("%s", file).isEqualTo(truth);
      }
    }
    assertThat(stagesBuilt()).isEmpty();
  }

  @Test
  void clearingSparesOpenSnapshotsAndOtherFiles() throws IOException {
    Snapshot open = Indexer.open(dump, cache, SnapshotOptions.DEFAULT);
    Path foreign =
        Files.createFile(Files.createDirectory(directory.resolve("index-notes")).resolve("mine"));

    assertThat(cache.clear()).extracting(Cache.Entry::dump).containsExactly(dump.toString());
    assertThat(Indexer.filesIn(directory)).containsExactly(foreign);
    assertThat(Snapshots.contents(open)).isEqualTo(truth);
  }

  @Test
  void removesNoFileThatItDidNotWrite() throws IOException {
    Indexer.read(dump, cache);
    Path index = cache.entries().get(0).folder();
    Path inside = Files.createFile(index.resolve("my.notes.txt"));
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Path behindLink = Files.writeString(elsewhere.resolve("dump"), "mine");
    Files.createSymbolicLink(directory.resolve("index-1-" + "0".repeat(24)), elsewhere);

    Snapshots.contents(Indexer.open(dump, cache, Snapshots.LIKE_MAT));
    cache.clear();

    assertThat(Cache.list(index)).containsExactly(inside);
    Files.delete(inside);
    Files.delete(index);
    Files.createSymbolicLink(index, elsewhere);
    assertThatThrownBy(() -> Indexer.read(dump, cache)).hasMessageContaining("in the way");
    assertThat(behindLink).hasContent("mine");
  }

  @Test
  void indexOfADeletedOrChangedDumpGoesWhenAnotherIsOpened() throws IOException {
    Path deleted = Files.write(folder.resolve("deleted.gz"), gzipped(saying("secret")));
    Path changed = Files.write(folder.resolve("changed.gz"), gzipped(saying("secret")));
    List.of(dump, deleted, changed).forEach(each -> Indexer.read(each, cache));
    Files.delete(deleted);
    Files.writeString(changed, "shredded");

    assertThat(stagesBuilt()).isEmpty();
    assertThat(cache.entries()).extracting(Cache.Entry::dump).containsExactly(dump.toString());
  }

  @Test
  void refusedArchiveLeavesNothing() throws IOException {
    int headerBytes = 31;
    Path packed =
        Files.write(folder.resolve("a.gz"), gzipped(Arrays.copyOf(saying("a"), headerBytes)));

    assertThatThrownBy(() -> Indexer.read(packed, cache)).isInstanceOf(InputError.class);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void askingForASnapshotThatIsNotThereCostsNoIndex() {
    Indexer.read(dump, cache);
    SnapshotOptions seventh =
        new SnapshotOptions(false, 7, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of());

    assertThatThrownBy(() -> Indexer.open(dump, cache, seventh)).isInstanceOf(InputError.class);
    assertThat(stagesBuilt()).isEmpty();
  }

  @Test
  void ofRacingBuildsOnlyTheFirstToFinishIsKept() throws IOException {
    Store store = cache.storeFor(dump, "0".repeat(24), 0);

    Stage slower =
        store.stage(
            "race",
            "",
            slow -> {
              slow.putText("column", "slower");
              store.stage("race", "", fast -> fast.putText("column", "faster"));
            });

    assertThat(slower.text("column")).isEqualTo("slower");
    assertThat(store.stage("race", "", none -> {}).text("column")).isEqualTo("faster");
    assertThat(Indexer.filesIn(directory))
        .filteredOn(file -> file.toString().endsWith(".column"))
        .hasSize(1);
  }

  @Test
  void temporaryIndexLeavesNothing() {
    Snapshot open =
        new Snapshot(DumpFile.open(dump), cache.temporaryStore(0), SnapshotOptions.DEFAULT);

    assertThat(Snapshots.contents(open)).isEqualTo(truth);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void leastRecentlyUsedIndexGoesFirst() throws IOException {
    Path second = Files.copy(dump, folder.resolve("second.hprof"));
    Path third = Files.copy(dump, folder.resolve("third.hprof"));
    Indexer.read(dump, cache);
    Indexer.read(second, cache);
    for (Path file : Indexer.filesIn(directory)) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    Indexer.read(dump, cache);

    long roomForTwo = cache.entries().get(0).bytes() + DumpFile.open(third).expectedIndexBytes();
    Indexer.read(third, new Cache(directory, roomForTwo));

    assertThat(cache.entries())
        .extracting(Cache.Entry::dump)
        .containsExactlyInAnyOrder(dump.toString(), third.toString());
  }

  @Test
  void indexIsPrivateAndNotBesideTheDump() throws IOException {
    Files.createDirectory(directory);
    Indexer.read(dump, cache);

    assertThat(Files.getPosixFilePermissions(cache.entries().get(0).folder()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Cache.list(folder)).containsExactlyInAnyOrder(dump, directory);
    assertThat(dump).hasBinaryContent(saying("first"));
  }

  @Test
  void fileInPlaceOfTheFolderIsNamed() throws IOException {
    Files.createFile(directory);

    assertThatThrownBy(() -> Indexer.read(dump, cache))
        .isInstanceOf(InputError.class)
        .hasMessage("cannot write the index in " + directory + ": a file is in the way");
  }

  @Test
  void readOnlyFolderIsNamed() throws IOException {
    Files.setPosixFilePermissions(
        Files.createDirectory(directory), PosixFilePermissions.fromString("r-x------"));
    assumeFalse(Files.isWritable(directory), "the superuser may write anywhere");

    assertThatThrownBy(() -> Indexer.read(dump, cache))
        .isInstanceOf(InputError.class)
        .hasMessage("cannot write the index in " + directory + ": permission denied");
  }

  @Test
  void dumpThatIsWrittenToWhileOpenIsAnErrorAndLeavesNoWrongIndex() throws IOException {
    Snapshot open = Indexer.open(dump, cache, SnapshotOptions.DEFAULT);
    Files.write(dump, new byte[0]);

    assertThatThrownBy(open::dominators)
        .isInstanceOf(InputError.class)
        .hasMessageContaining("changed while it was open");
    assertThat(open.hasDominators()).isFalse();
  }

  @Test
  void dumpThatIsReplacedWhileOpenKeepsItsAnswers() throws IOException {
    Snapshot open = Indexer.open(dump, cache, SnapshotOptions.DEFAULT);
    replaceDump();

    assertThat(Snapshots.contents(open)).isEqualTo(truth);
  }

  @Test
  void dumpThatIsReplacedBeforeItIsMappedIsAnError() throws IOException {
    DumpFile file = DumpFile.open(dump);
    replaceDump();

    assertThatThrownBy(() -> file.read(Store.temporary(), 0, /* deobfuscates= */ true))
        .hasMessageContaining("changed while it was open");
  }

  private void replaceDump() throws IOException {
    Files.move(
        Files.write(folder.resolve("new"), saying("other")),
        dump,
        StandardCopyOption.REPLACE_EXISTING);
  }

  private Set<String> stagesBuilt() {
    Set<String> stages = new HashSet<>();
    Job job = new Job(1, () -> {}, (stage, fraction) -> stages.add(stage));
    assertThat(job.call(() -> Indexer.read(dump, cache))).isEqualTo(truth);
    return stages;
  }

  private static byte[] flipped(byte[] bytes) {
    byte[] copy = bytes.length == 0 ? new byte[1] : bytes.clone();
    copy[copy.length / 2] ^= 1;
    return copy;
  }

  private static byte[] gzipped(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static byte[] saying(String word) {
    DumpBuilder dump = Snapshots.furnish(DumpBuilder.hotSpot());
    dump.string(word);
    return dump.toFile().bytes();
  }
}
