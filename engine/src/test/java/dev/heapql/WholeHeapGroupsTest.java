package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.query.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shortcuts for grouping a whole heap, on dumps in HotSpot's and ART's forms. */
class WholeHeapGroupsTest {
  private static final Path DUMPS = Path.of("src/test/resources/dev/heapql/store");
  private static final String BY_TEXT =
      "select text, count(*), min(address) from strings() group by 1";

  @TempDir Path cache;

  @ParameterizedTest
  @CsvSource({"android", "hotspot"})
  void giveTheRowsOfThePlainPlan(String dump) {
    try (Heap with = open(dump, Set.of());
        Heap without = open(dump, Set.of("GroupByTextCode", "CountShapesFirst"))) {
      with.buildIndex(new Cancellation());
      for (String query :
          List.of(
              BY_TEXT,
              "select shallow, count(*), max(class.name) from objects() group by shallow",
              "select class, sum(shallow) from objects() where shallow > 16 group by class",
              "select count(*), sum(shallow) from objects() where shallow < 0")) {
        assertThat(rows(with, "explain " + query)).isNotEqualTo(rows(without, "explain " + query));
        assertThat(rows(with, query)).isNotEmpty().isEqualTo(rows(without, query));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"android", "hotspot"})
  void doNotTellWhichHiddenTextsAreEqual(String dump) {
    try (Heap heap = open(dump, Set.of())) {
      heap.buildIndex(new Cancellation());

      assertThat(rows(heap, BY_TEXT)).hasSizeGreaterThan(1);
      assertThat(rows(heap.withoutSecrets(), BY_TEXT)).hasSize(1);
    }
  }

  private Heap open(String dump, Set<String> disabledRules) {
    return Heap.open(
        DUMPS.resolve("format-" + dump + ".hprof.gz"),
        HeapOptions.defaults().withCacheDirectory(cache).withoutRules(disabledRules));
  }

  private static List<String> rows(Heap heap, String query) {
    return Transcript.rows(heap.query(query));
  }
}
