package dev.heapql.analysis.duplicates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.StringLayout;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DuplicatesTest {
  private static final String GROUPS = "select text, class, count, bytes from duplicates()";

  @TempDir Path folder;

  private List<String> ask(DumpBuilder dump, String query, Object... held) {
    dump.defineClass("app.App").setStatic("held", dump.objectArray(held));
    return Answers.of(dump, folder, query);
  }

  @Test
  void aStringCountsWithItsArrayAndAllCopiesButOneAreSpare() {
    // A String takes 24 bytes, and so does an array of up to 8.
    assertThat(
            ask(DumpBuilder.hotSpot(), GROUPS, "Paris", "Oslo", "Paris", "Rome", "Oslo", "Paris"))
        .containsExactly("Paris | java.lang.String | 3 | 96", "Oslo | java.lang.String | 2 | 48");
  }

  @ParameterizedTest
  @EnumSource(StringLayout.class)
  void stringsAreComparedInEveryLayout(StringLayout layout) {
    DumpBuilder dump = layout.name().startsWith("ART") ? DumpBuilder.art() : DumpBuilder.hotSpot();

    assertThat(
            ask(
                dump.withStrings(layout),
                "select text, length, count from duplicates()",
                "設定",
                "設定",
                "",
                "",
                "ab",
                "ab",
                "ab",
                "扡",
                "慢",
                "abc"))
        .containsExactlyInAnyOrder("設定 | 2 | 2", " | 0 | 2", "ab | 2 | 3");
  }

  @Test
  void anArrayThatStringsShareAlreadyCannotBeWonAgain() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpInstance first = dump.string("shared");
    DumpInstance second = first.type().newInstance(first.get("value"), 0);

    assertThat(ask(dump, GROUPS, first, second))
        .containsExactly("shared | java.lang.String | 2 | 24");
  }

  @Test
  void aSubstringThatComesFirstTakesNoArrayFromTheStringThatFillsIt() {
    DumpBuilder dump = DumpBuilder.hotSpot().withStrings(StringLayout.CHARS_WITH_OFFSET);
    DumpInstance part = dump.string("ab");
    DumpInstance whole = part.type().newInstance(part.get("value"), 0, 4);
    DumpInstance copy = part.type().newInstance("<ab>".toCharArray(), 0, 4);

    assertThat(ask(dump, GROUPS, part, whole, copy))
        .containsExactly("<ab> | java.lang.String | 2 | 56");
  }

  @Test
  void arraysMustAgreeInTypeAndLength() {
    Object[] arrays = {
      new int[] {1, 2},
      new int[] {1, 2},
      new long[] {0x1_0000_0002L},
      new int[] {1, 2, 0},
      new byte[100],
      new byte[100],
      new char[] {'o', 'k'},
      new char[] {'o', 'k'},
      "ok"
    };

    assertThat(ask(DumpBuilder.hotSpot(), GROUPS, arrays))
        .containsExactly(
            "[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, …] | byte[] | 2 | 120",
            "[1, 2] | int[] | 2 | 24",
            "ok | char[] | 2 | 24");
  }

  @Test
  void missingAndInventedArraysOfAndroidAreNeverDuplicates() {
    DumpBuilder dump = DumpBuilder.art();
    dump.defineClass("app.One").withOverhead(40);
    dump.defineClass("app.Other").withOverhead(40);
    dump.defineClass("app.App")
        .setStatic(
            "held",
            dump.objectArray(
                dump.primitiveArray(new byte[] {1, 2}).withoutData(),
                dump.primitiveArray(new byte[] {1, 2}).withoutData(),
                new byte[64],
                new byte[64],
                "????",
                "????",
                "a real text"));

    try (Heap heap = Heap.open(Answers.save(dump, folder))) {
      Result result = heap.query("duplicates()");
      assertThat(result.stream().map(row -> row.getLong("length"))).containsExactly(64L, 4L);
      assertThat(result.doubts()).singleElement().asString().contains("lacks the contents of 2 ");
    }
  }

  @Test
  void theLocksThatHotSpotKeepsForClassesAreNoDuplicates() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.defineClass("app.One").setStatic("<init_lock>", new int[0]);
    dump.defineClass("app.Other").setStatic("<init_lock>", new int[0]);

    assertThat(ask(dump, GROUPS)).isEmpty();
  }

  @Test
  void aJvmDumpWhoseStringsWereAllBlankedHasNoDuplicates() {
    assertThat(ask(DumpBuilder.hotSpot(), GROUPS, "\0\0\0", "\0\0\0", new int[5], new int[5]))
        .isEmpty();
  }

  @Test
  void aSetLimitsTheSearchAndTheHolderIsThatOfMostCopies() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass user = dump.defineClass("app.User", "city", "name");
    dump.string("Paris");
    Object[] users = {
      user.newInstance("Oslo", "Paris"),
      user.newInstance("Paris", "Oslo"),
      user.newInstance("Paris", "bo")
    };
    dump.defineClass("app.App").setStatic("users", dump.objectArray(users));
    Path file = Answers.save(dump, folder);

    assertThat(Answers.of(file, "select text, count, holder from duplicates() limit 1"))
        .containsExactly("Paris | 3 | User.city");
    assertThat(Answers.of(file, "select text, count from duplicates(select city from User)"))
        .containsExactly("Paris | 2");
  }

  @Test
  void manyRandomArraysAreGroupedAsAHashMapGroupsThem() {
    Random random = new Random(6);
    DumpBuilder dump = DumpBuilder.hotSpot();
    Map<List<Byte>, Integer> expected = new HashMap<>();
    Object[] arrays = new Object[3 * Parallel.BLOCK];
    for (int i = 0; i < arrays.length; i++) {
      byte[] array = new byte[random.nextInt(20)];
      List<Byte> key = new ArrayList<>();
      for (int at = 0; at < array.length; at++) {
        array[at] = (byte) -random.nextInt(2);
        key.add(array[at]);
      }
      arrays[i] = array;
      expected.merge(key, 1, Integer::sum);
    }
    List<String> counts =
        expected.values().stream()
            .filter(count -> count > 1)
            .sorted()
            .map(String::valueOf)
            .toList();

    assertThat(ask(dump, "select count from duplicates() order by 1", arrays)).isEqualTo(counts);
  }
}
