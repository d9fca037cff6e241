package dev.heapql.analysis.waste;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A list or map takes 24 bytes here, and an array 16 and then 4 for each slot. */
class WasteTest {
  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass owner = dump.defineClass("app.Owner", "items");

  private List<String> wasteOf(Object... collections) {
    for (Object collection : collections) {
      dump.root(RootTag.JNI_GLOBAL, owner.newInstance(collection));
    }
    return Answers.of(dump, folder, "select problem, class, holder, count, bytes from waste()");
  }

  private DumpInstance list(int capacity, Object... elements) {
    DumpArray slots = dump.objectArray(Arrays.copyOf(elements, capacity));
    return dump.classNamed("java.util.ArrayList").newInstance(slots, elements.length);
  }

  @Test
  void anEmptyCollectionWastesItselfAndItsOwnArray() {
    DumpArray shared = dump.objectArray();
    DumpInstance neverFilled = dump.classNamed("java.util.ArrayList").newInstance(shared, 0);

    assertThat(wasteOf(list(10), list(10), neverFilled))
        .containsExactly("EMPTY | java.util.ArrayList | Owner.items | 3 | " + (3 * 24 + 2 * 56));
  }

  @Test
  void aSetCountsOnceWithTheMapBehindIt() {
    DumpInstance set =
        dump.defineClass("java.util.HashSet", "map").newInstance(dump.hashMap(Map.of()));

    assertThat(wasteOf(set))
        .containsExactly("EMPTY | java.util.HashSet | Owner.items | 1 | " + (16 + 24 + 80));
  }

  @Test
  void aSparseCollectionWastesTheSlotsThatItDoesNotNeed() {
    assertThat(
            wasteOf(
                list(100, "a", "b"),
                list(4, "a", "b"),
                dump.hashMap(Map.of("a", "b")),
                dump.hashMap(Map.of("a", "", "b", "", "c", "", "d", ""))))
        .containsExactly(
            "SPARSE | java.util.ArrayList | Owner.items | 1 | " + 98 * 4,
            "SPARSE | java.util.HashMap | Owner.items | 1 | " + 14 * 4);
  }

  @Test
  void anArrayOfTheProgramsOwnCanBeEmptyOrSparse() {
    assertThat(
            wasteOf(
                dump.objectArray(new Object[20]), dump.objectArray(new Object[100]).set(7, "a")))
        .containsExactly(
            "SPARSE | java.lang.Object[] | Owner.items | 1 | " + 98 * 4,
            "EMPTY | java.lang.Object[] | Owner.items | 1 | 96");
  }

  @Test
  void boxesCountOnceAndOnlyIfTheyWouldGo() {
    DumpInstance cached = dump.box(1L);
    dump.defineClass("app.Cache").setStatic("ONE", cached);
    DumpInstance twice = dump.box(1000L);

    // Two boxes of 24 bytes go, and four slots grow from 4 bytes to 8.
    assertThat(
            wasteOf(
                dump.arrayList(cached, twice, twice, 2000L), dump.arrayList(3000L, "no number")))
        .containsExactly("BOXED | java.util.ArrayList | Owner.items | 1 | " + (2 * 24 - 4 * 4));
  }

  @Test
  void boxesThatCollectionsShareCountForTheFirstWhicheverThreadComesToThem() {
    Object[] shared =
        IntStream.range(0, Parallel.BLOCK).mapToObj(i -> dump.box(1000 + i)).toArray();
    DumpInstance first = dump.arrayList(shared);
    IntStream.range(0, Parallel.BLOCK).forEach(i -> dump.box(i));

    assertThat(wasteOf(first, dump.arrayList(shared)))
        .containsExactly("BOXED | java.util.ArrayList | Owner.items | 1 | " + 16 * Parallel.BLOCK);
  }

  @Test
  void boxesThatArraysShareCountForTheFirstToo() {
    Object[] shared =
        IntStream.range(0, Parallel.BLOCK).mapToObj(i -> dump.box(1000 + i)).toArray();
    DumpArray first = dump.objectArray(shared);
    IntStream.range(0, Parallel.BLOCK).forEach(i -> dump.box(i));

    assertThat(wasteOf(first, dump.objectArray(shared)))
        .containsExactly("BOXED | java.lang.Object[] | Owner.items | 1 | " + 16 * Parallel.BLOCK);
  }

  @Test
  void theKeysOfAMapCanBeBoxed() {
    assertThat(wasteOf(dump.hashMap(Map.of(1000, "a", 2000, "b", 3000, "c", 4000, "d"))))
        .containsExactly("BOXED | java.util.HashMap | Owner.items | 1 | " + 4 * 16);
  }

  @Test
  void theCachesOfThePlatformAreNoWaste() {
    DumpArray cache = dump.root(RootTag.JNI_GLOBAL, dump.objectArray(1, 2, 3));
    dump.defineClass("java.lang.Integer$IntegerCache").setStatic("cache", cache);

    assertThat(wasteOf()).isEmpty();
  }

  @Test
  void garbageIsNoWaste() {
    list(10);

    assertThat(wasteOf(dump.arrayList("full"))).isEmpty();
  }
}
