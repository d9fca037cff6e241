package dev.heapql.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.analysis.Answers;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.Transcript;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.lang.Character.UnicodeScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shark.HprofPrimitiveArrayStripper;

class MaskedDumpTest {
  private static final String READ =
      "select p.name.text, p.name.length, p.wide.text, p.stars[0].text, p.zeros[0], p.bytes[0], p.numbers[0]"
          + " from MaskedDumpTest$Program p";

  @TempDir Path folder;

  /** Most of its Strings are stars, and it has a buffer of zeros. */
  static final class Program {
    static final Program INSTANCE = new Program();

    final String name = "Ada";
    final String wide = "設定";
    final Object[] stars = Stream.generate(() -> "*".repeat(4)).limit(100_000).toArray();
    final int[] zeros = new int[1000];
    final byte[] bytes = {7, 8};
    final long[] numbers = {9};
    final Set<UnicodeScript> scripts = EnumSet.of(UnicodeScript.LATIN);

    public static void main(String[] arguments) {}
  }

  private static Path whole() {
    return LiveDump.of(Program.class).file();
  }

  @Test
  void aProgramsOwnStarsAndZerosAreRealContent() {
    try (Heap heap = Heap.open(whole())) {
      assertThat(rows(heap, READ)).containsExactly("Ada | 3 | 設定 | **** | 0 | 7 | 9");
      assertThat(contents(heap)).isEqualTo("present");
      Result copies = heap.query("select text from duplicates() where count >= 100000");
      assertThat(Transcript.rows(copies)).containsExactly("****");
      assertThat(copies.doubts()).isEmpty();
    }
  }

  @Test
  void sharksStripperLeavesOnlyLengths() {
    Path stripped = folder.resolve("stripped.hprof");
    new HprofPrimitiveArrayStripper().stripPrimitiveArrays(whole().toFile(), stripped.toFile());

    try (Heap heap = Heap.open(stripped)) {
      assertThat(rows(heap, READ)).containsExactly("null | 3 | null | null | null | null | null");
      assertThat(contents(heap)).isEqualTo("masked");
      for (String source : List.of("duplicates() where length > 0", "properties()")) {
        Result result = heap.query(source);
        assertThat(result.toList()).isEmpty();
        assertThat(result.doubts()).singleElement().asString().contains("a tool has masked");
      }
      Result waste = heap.query("waste() where holder = 'MaskedDumpTest$Program.scripts'");
      assertThat(waste.toList()).isEmpty();
      assertThat(waste.doubts()).isEmpty();
      assertThat(heap.query("assert (select count(*) from objects()) > 0").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\0", "*", "x", "<sanitized> "})
  void aToolThatMasksOnlyBytesLeavesNumbers(String filler) throws IOException {
    Snapshot snapshot = Snapshot.openUncached(whole());
    IntPredicate isBytes = id -> snapshot.objects().classOf(id).elementType() == BasicType.BYTE;

    try (Heap heap = Heap.open(overwrite(snapshot, isBytes, filler))) {
      assertThat(rows(heap, READ)).containsExactly("null | 3 | null | null | 0 | null | 9");
    }
  }

  @Test
  void aToolThatMasksOnlyStringsLeavesOtherArraysAndWhatItSpares() throws IOException {
    Snapshot snapshot = Snapshot.openUncached(whole());
    HeapObjects objects = snapshot.objects();
    Set<Integer> ofStrings =
        IntStream.of(objects.instancesOf("java.lang.String"))
            .filter(string -> !"main".equals(snapshot.texts().string(string)))
            .mapToObj(objects.field("value")::reference)
            .collect(Collectors.toSet());

    try (Heap heap = Heap.open(overwrite(snapshot, ofStrings::contains, "#"))) {
      assertThat(rows(heap, READ)).containsExactly("null | 3 | null | null | 0 | 7 | 9");
      assertThat(rows(heap, "select name from threads()")).contains("main");
    }
  }

  @Test
  void starredStringsAreNoDuplicates() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    Object[] starred = Stream.generate(() -> "*********").limit(200).toArray();
    dump.defineClass("app.Main").setStatic("ALL", dump.objectArray(starred));

    assertThat(Answers.of(dump, folder, "duplicates()")).isEmpty();
  }

  @Test
  void blankedBitmapsAreNoCopiesButHaveTheirSizes() {
    DumpBuilder dump = DumpBuilder.art();
    DumpClass bitmap =
        dump.defineClass("android.graphics.Bitmap", "int mWidth", "int mHeight", "mBuffer");
    Object[] held = {
      bitmap.newInstance(10, 10, new byte[400]),
      bitmap.newInstance(10, 10, new byte[400]),
      "\0\0",
      "\0\0\0"
    };
    dump.defineClass("app.Holder").setStatic("ALL", dump.objectArray(held));

    try (Heap heap = Heap.open(Answers.save(dump, folder))) {
      Result copies = heap.query("select digest, copies from bitmaps()");
      assertThat(Transcript.rows(copies)).containsExactly("null | null", "null | null");
      assertThat(copies.doubts())
          .singleElement()
          .asString()
          .contains("masked the pixels of 2 of 2");
      assertThat(heap.query("assert empty(bitmaps() where bytes > 400)").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  private Path overwrite(Snapshot snapshot, IntPredicate chosen, String filler) throws IOException {
    byte[] file = Files.readAllBytes(whole());
    byte[] pattern = filler.getBytes(ISO_8859_1);
    HeapObjects objects = snapshot.objects();
    for (int array : IntStream.range(0, objects.count()).filter(chosen).toArray()) {
      int start = (int) snapshot.catalog().hprof().primitiveArrayElements(objects.record(array));
      for (int i = 0; i < objects.length(array); i++) {
        file[start + i] = pattern[i % pattern.length];
      }
    }
    return Files.write(folder.resolve("masked.hprof"), file);
  }

  private static String contents(Heap heap) {
    return rows(heap, "select value from info() where name = 'contents'").get(0);
  }

  private static List<String> rows(Heap heap, String query) {
    return Transcript.rows(heap.query(query));
  }
}
