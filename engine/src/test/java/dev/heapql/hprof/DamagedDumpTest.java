package dev.heapql.hprof;

import static dev.heapql.model.Snapshots.contents;
import static dev.heapql.model.Snapshots.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpFile;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dumps that lack something, and files that are no dumps. */
class DamagedDumpTest {
  @TempDir Path folder;
  private final DumpBuilder dump = Snapshots.furnish(DumpBuilder.hotSpot());
  private int files;

  @Test
  void cutKeepsEveryWholeRecordAndStandsInForTheRoots() {
    DumpArray payload = dump.emptyArray("byte", 1000);
    DumpArray holder = dump.objectArray(payload);
    DumpInstance lost = dump.object();
    DumpFile whole = dump.toFile();
    DumpFile cut = whole.cutInside(lost);
    int endRecord = 9;

    Snapshot snapshot = open(cut);

    assertThat(id(snapshot, lost)).isEqualTo(HeapObjects.NONE);
    assertThat(snapshot.objects().count()).isEqualTo(open(whole).objects().count() - 1);
    assertThat(snapshot.retained(id(snapshot, holder))).isEqualTo(holder.size() + payload.size());
    assertThat(snapshot.damage())
        .contains(
            "the file is truncated by at least "
                + (whole.bytes().length - endRecord - cut.bytes().length)
                + " bytes")
        .anyMatch(phrase -> phrase.contains("roots are missing"));
  }

  @Test
  void noCutGoesUnnoticed() {
    DumpBuilder small = DumpBuilder.art();
    small.root(RootTag.JNI_GLOBAL, small.string("text"));
    small.framing().recordsPerSegment(3);
    DumpFile whole = small.toFile();

    for (int length = whole.segmentOffsets().get(0); length < whole.bytes().length; length++) {
      try {
        assertThat(open(whole.cutAt(length)).damage()).as("cut at %d", length).isNotEmpty();
      } catch (InputError e) {
        assertThat(e).hasMessageContaining("holds no objects");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lengthOfZeroRunsToTheEndOfTheFile(boolean unsegmented) {
    List<String> whole = contents(open(dump.toFile()));
    (unsegmented ? dump.framing().unsegmented() : dump.framing().recordsPerSegment(50))
        .unfinished();

    Snapshot snapshot = open(dump.toFile());

    assertThat(contents(snapshot)).isEqualTo(whole);
    assertThat(snapshot.damage()).containsExactly(TopLevelRecords.UNFINISHED);
  }

  @ParameterizedTest
  @ValueSource(longs = {Integer.MAX_VALUE, 0xFFFF_FFFFL})
  void wildLengthCostsOnlyTheRestOfItsSegment(long length) {
    DumpArray wild = dump.primitiveArray(new long[] {-2, -3}).claimingLength(length);
    dump.framing().recordsPerSegment(1);

    Snapshot snapshot = open(dump.toFile());

    assertThat(id(snapshot, wild)).isEqualTo(HeapObjects.NONE);
    assertThat(snapshot.objects().instancesOf("shop.Cart")).hasSize(8);
    assertThat(snapshot.damage())
        .singleElement()
        .asString()
        .startsWith("34 bytes of heap records cannot be read");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void strippedArraysKeepTheirSize(boolean lengthsStillCountThem) {
    DumpBuilder android = DumpBuilder.art();
    DumpArray pixels = android.emptyArray("int", 1000).stripped();
    DumpArray holder = android.root(RootTag.JNI_GLOBAL, android.objectArray(pixels));
    android.framing().lastSegmentLength(length -> lengthsStillCountThem ? length + 4000 : length);

    Snapshot snapshot = open(android.toFile());

    assertThat(snapshot.retained(id(snapshot, holder))).isEqualTo(holder.size() + pixels.size());
    assertThat(snapshot.objects().element(id(snapshot, pixels), 999)).isNull();
    assertThat(snapshot.objects().referenceAt(id(snapshot, holder), 0))
        .isEqualTo(id(snapshot, pixels));
    assertThat(snapshot.damage()).singleElement().asString().contains("arrays were stripped");
  }

  @Test
  void absentObjectsAndUnknownThreadsAreCounted() {
    DumpInstance absent = dump.root(RootTag.JNI_GLOBAL, dump.object());
    absent.omit();
    DumpArray local = dump.root(RootTag.JAVA_FRAME, dump.objectArray(absent, absent));

    Snapshot snapshot = open(dump.toFile());

    assertThat(snapshot.reachability().isStrong(id(snapshot, local))).isTrue();
    assertThat(snapshot.objects().element(id(snapshot, local), 0)).isNull();
    assertThat(Snapshots.facts(snapshot))
        .containsEntry("dangling_references", 2L)
        .containsEntry("dangling_roots", 1L)
        .containsEntry("roots_of_unknown_threads", 1L)
        .containsEntry("damage", null);
  }

  @Test
  void objectsOfAMissingClassAreKeptWithoutFields() {
    DumpBuilder android = DumpBuilder.art();
    DumpClass missing = android.defineClass("Missing", "int x");
    missing.omit();
    DumpInstance orphan = missing.newInstance(1);

    Snapshot snapshot = open(android.toFile());

    assertThat(snapshot.objects().classOf(id(snapshot, orphan)).fields()).isEmpty();
    assertThat(snapshot.damage()).singleElement().asString().contains("class that is missing");
  }

  static Stream<Arguments> otherFiles() {
    String header = "JAVA PROFILE 1.0.2\0\0\0\0\b\0\0\0\0\0\0\0\0";
    return Stream.of(
        arguments("", "is empty"),
        arguments("JAVA PROFILE 1.0.1, created Mon May 6\n", "text hprof"),
        arguments("\0\022portable heap dump\0\0\0\6", "IBM portable heap dump"),
        arguments("\n\053\062\051\010\001", "Perfetto"),
        arguments("FLR\0\0\2", "Flight Recording"),
        arguments("version https://git-lfs.github.com/spec/v1", "Git LFS"),
        arguments("select 1;\r\n", "a text file"),
        arguments("\037\213\010", "cut off before its first records"),
        arguments("PK\003\004", "zip archive with no heap dump"),
        arguments("JAVA PROF", "cut off inside its header"),
        arguments(header.replace("1.0.2", "1.0.9"), "unknown version"),
        arguments(header.replace('\b', '\3'), "ids 3 bytes"),
        arguments(header, "holds no objects"),
        arguments(
            header + "\1\0\0\0\0\377\377\377\377", "truncated by at least 4,294,967,295 bytes"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("otherFiles")
  void anyOtherFileIsNamedInOneLine(String content, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("x.hprof"), content, StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Snapshot.openUncached(file))
        .isInstanceOf(InputError.class)
        .hasMessageContainingAll(file.toString(), cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void folderAndMissingFileAreNamed() {
    assertThatThrownBy(() -> Snapshot.openUncached(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> Snapshot.openUncached(folder.resolve("gone")))
        .hasMessageEndingWith("no such file");
  }

  private Snapshot open(DumpFile file) {
    return Snapshot.openUncached(file.writeTo(folder.resolve(++files + ".hprof")));
  }
}
