package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heapql.analysis.duplicates.TextDictionary;
import dev.heapql.hprof.DumpFile;
import dev.heapql.model.Snapshot;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.Snapshots;
import dev.heapql.model.trace.Holders;
import dev.heapql.testing.Corpus;
import dev.heapql.work.Job;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ties the bytes of the index to their written layouts, and to {@link Cache#FORMAT_VERSION}.
 *
 * <p>The dumps are frozen, so that nothing but the code can change the bytes. One is a copy of the
 * sample dump, and the other a HotSpot dump from {@code DumpBuilder} with every reference strength.
 * The trace is a copy of {@code ShopGraph}.
 */
class IndexFormatTest {
  private static final Path RESOURCES =
      Corpus.projectRoot().resolve("engine/src/test/resources/dev/heapql/store");
  private static final Path RECORD = RESOURCES.resolve("index-format.txt");
  private static final String REGENERATE =
      "mvn test -pl engine -am -Dtest=IndexFormatTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

  /** KEY.TOKEN.COLUMN, where the key is the stage's name and then its variant. */
  private static final Pattern COLUMN_FILE =
      Pattern.compile("([a-z-]+?)(?:-\\d[^.]*)?\\." + Store.TOKEN + "\\.(\\w+)");

  private static final Pattern COLUMN_IN_CODE =
      Pattern.compile("\\.(?:ints|longs|pack|packed|file|put|putText)\\(\\s*\"(\\w+)\"");

  private static final List<BuiltIndex> INDEXES = new ArrayList<>();

  /** The bytes by column, and the counts that the layouts' lengths name. */
  private record BuiltIndex(SortedMap<String, byte[]> columns, Map<String, Long> counts) {}

  @BeforeAll
  static void buildIndexes(@TempDir Path folder) throws IOException {
    INDEXES.add(build("android.hprof.gz", SnapshotOptions.DEFAULT, folder.resolve("1")));
    INDEXES.add(build("hotspot.hprof.gz", SnapshotOptions.DEFAULT, folder.resolve("2")));
    INDEXES.add(build("hotspot.hprof.gz", Snapshots.LIKE_MAT, folder.resolve("3")));
    BuiltIndex graph = build("graph.pftrace", SnapshotOptions.DEFAULT, folder.resolve("4"));
    // Its other stages read hprof, as those of the dumps do.
    graph.columns().keySet().removeIf(column -> !column.startsWith("converting."));
    INDEXES.add(graph);
  }

  /** A new stage must be built here. */
  private static Snapshot buildEveryStage(Snapshot snapshot) {
    snapshot.sizes();
    snapshot.instanceLists();
    snapshot.inbound();
    snapshot.dominatorTree();
    Holders.of(snapshot).index();
    TextDictionary.of(snapshot);
    return snapshot;
  }

  @Test
  void theBytesChangeOnlyWithTheFormatVersion() throws IOException {
    assumeTrue(
        ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN),
        "the recorded checksums are those of a little-endian machine");
    List<String> recorded = Files.readAllLines(RECORD);
    List<String> actual = describeFormat();

    if (recorded.get(0).equals(actual.get(0))) {
      // A new stage is in no cache yet, so only the stages on record bind the version.
      List<String> stages = recorded.stream().map(IndexFormatTest::stageOf).toList();
      assertThat(actual.stream().filter(line -> stages.contains(stageOf(line))))
          .as(
              "A stage writes other bytes than before, so cached indexes would be misread. Raise"
                  + " Cache.FORMAT_VERSION, update the layout in the writer's Javadoc, and run:%n  %s%n",
              REGENERATE)
          .containsExactlyElementsOf(recorded);
    }
    if (Boolean.getBoolean("regenerate")) {
      Files.write(RECORD, actual);
    }
    assertThat(Files.readAllLines(RECORD))
        .as("The format has a new version or a new stage. Record it with:%n  %s%n", REGENERATE)
        .containsExactlyElementsOf(actual);
  }

  @Test
  void everyColumnHasAWrittenLayout() throws IOException {
    assertThat(ColumnLayout.all())
        .extracting(ColumnLayout::name)
        .as(
            "Each column needs a line 'stage.column  type[length]  meaning' in its writer's Javadoc,"
                + " and buildEveryStage must build each column that has one")
        .containsExactlyInAnyOrderElementsOf(checksums().keySet());
  }

  /** Finds the columns of a stage that this test does not build yet. */
  @Test
  void everyColumnThatTheCodeNamesHasAWrittenLayout() throws IOException {
    List<String> written =
        ColumnLayout.all().stream().map(layout -> layout.name().replaceFirst(".*\\.", "")).toList();

    assertThat(ColumnLayout.sourcesOfWriters())
        .flatMap(text -> COLUMN_IN_CODE.matcher(text).results().map(call -> call.group(1)).toList())
        .as(
            "Each column needs a line 'stage.column  type[length]  meaning' in its writer's Javadoc")
        .contains("starts")
        .isSubsetOf(written);
  }

  @Test
  void theFilesHaveTheLengthsThatTheirLayoutsSay() throws IOException {
    for (ColumnLayout layout : ColumnLayout.all()) {
      for (BuiltIndex index : INDEXES) {
        byte[] bytes = index.columns().get(layout.name());
        if (bytes != null) {
          assertThat(layout.fits(bytes, index.counts()))
              .as("%s has %d bytes, where %s", layout, bytes.length, index.counts())
              .isTrue();
        }
      }
    }
  }

  private static List<String> describeFormat() {
    List<String> lines = new ArrayList<>(List.of("version " + Cache.FORMAT_VERSION));
    checksums().forEach((column, crc) -> lines.add("%s %08x".formatted(column, crc.getValue())));
    return lines;
  }

  private static String stageOf(String line) {
    return line.replaceFirst("\\..*", "");
  }

  /** By column, over all the indexes. */
  private static SortedMap<String, CRC32C> checksums() {
    SortedMap<String, CRC32C> checksums = new TreeMap<>();
    for (BuiltIndex index : INDEXES) {
      index
          .columns()
          .forEach(
              (name, bytes) -> checksums.computeIfAbsent(name, n -> new CRC32C()).update(bytes));
    }
    return checksums;
  }

  private static BuiltIndex build(String dump, SnapshotOptions options, Path folder)
      throws IOException {
    DumpFile file = DumpFile.open(RESOURCES.resolve("format-" + dump));
    Store store = new Store(folder, "test");
    // On one thread, as holders are numbered in the order in which threads meet them.
    Job oneThread = new Job(1, () -> {}, (stage, fraction) -> {});
    Snapshot snapshot = oneThread.call(() -> buildEveryStage(new Snapshot(file, store, options)));

    Map<String, Long> counts = new HashMap<>();
    counts.put("objects", (long) snapshot.objects().count());
    counts.put("classes", (long) snapshot.classes().count());
    counts.put("edges", (long) snapshot.graph().storedEdgeCount());
    counts.put("reachable", (long) snapshot.reachability().reachableCount());
    return new BuiltIndex(readColumns(folder), counts);
  }

  private static SortedMap<String, byte[]> readColumns(Path folder) throws IOException {
    SortedMap<String, byte[]> columns = new TreeMap<>();
    for (Path file : Cache.list(folder)) {
      Matcher name = COLUMN_FILE.matcher(file.getFileName().toString());
      if (name.matches()) {
        columns.put(name.group(1) + "." + name.group(2), Files.readAllBytes(file));
      }
    }
    return columns;
  }
}
