package dev.heapql.model.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Row;
import dev.heapql.analysis.Answers;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds {@code size} and {@code elements()} to what each collection of a real JVM said of itself.
 */
class CollectionSizesTest {
  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void everyViewOfTheJdkHasItsTrueSize(int feature) {
    Path dump = LiveDump.of(EveryView.class).on(Jdks.require(feature)).file();
    try (Heap heap = Heap.open(dump)) {
      List<Row> views =
          heap
              .query(
                  "select s.origin, s.collection.class.name, s.expected, s.collection.size from elements(EveryView.ALL) s")
              .stream()
              .toList();

      assertThat(views).hasSizeGreaterThan(300);
      assertThat(
              views.stream()
                  .filter(view -> !view.get(2).equals(view.get(3)))
                  .map(view -> view.get(0) + " " + view.get(1) + " " + view.get(3)))
          .isEmpty();
    }
    assertNothingIsMisread(dump, EveryView.Sized.class);
  }

  @Test
  void librariesAndSubclassesAreReadRightOrNotAtAll() {
    assertNothingIsMisread(
        LiveDump.of(ForeignCollections.class).file(), ForeignCollections.Sized.class);
  }

  @Test
  void theInheritedCountDoesNotPassForTheSize() {
    assertThat(
            Answers.of(
                LiveDump.of(ForeignCollections.class).file(),
                "select d.size, d.HashMap::size from Delegating d"))
        .containsOnly("null | 0");
  }

  @Test
  void aSubclassWithFieldsOfItsOwnIsStillRead() {
    assertThat(
            Answers.of(
                LiveDump.of(ForeignCollections.class).file(),
                "select s.collection.size from elements(ForeignCollections.PLAIN) s"))
        .containsExactly("50", "0", "0");
  }

  private static void assertNothingIsMisread(Path dump, Class<?> sized) {
    Snapshot snapshot = Snapshot.openUncached(dump);
    HeapObjects objects = snapshot.objects();
    Containers containers = Containers.of(snapshot);
    int[] samples = objects.instancesOf(sized.getName());
    assertThat(samples).hasSizeGreaterThan(50);
    for (int sample : samples) {
      int id = objects.field("collection").reference(sample);
      long expected = objects.field("expected").number(sample, -1);
      assertThat(containers.size(id)).as(objects.describe(id)).isIn(expected, -1L);
      if (containers.isReadable(id)) {
        assertThat(containers.elements(id)).as(objects.describe(id)).hasSize((int) expected);
      }
    }
  }
}
