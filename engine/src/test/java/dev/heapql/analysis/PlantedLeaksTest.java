package dev.heapql.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.HeapOptions;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On dumps of real programs, the first row of the matching analysis names the culprit. */
class PlantedLeaksTest {
  private static Path dump(String... arguments) {
    return LiveDump.of(PlantedLeaks.class).withArguments(arguments).file();
  }

  @Test
  void aCacheThatIsNeverEmptiedIsTheFirstSuspect() {
    assertThat(Answers.of(dump("cache"), "select holder, class, count from suspects() limit 1"))
        .containsExactly("PlantedLeaks.SESSIONS | java.util.HashMap | 1");
    assertThat(Answers.of(dump("cache"), "select summary, contents from suspects()").get(0))
        .contains("5,000 entries such as PlantedLeaks$Session", "PlantedLeaks.SESSIONS", "Bound it")
        .doesNotContain(PlantedLeaks.SECRET);
  }

  /** With a few threads each is large itself, and with many they are only large together. */
  @ParameterizedTest
  @ValueSource(strings = {"1", "4", "40"})
  void aThreadLocalThatIsNeverRemovedIsTheFirstSuspect(String threads) {
    Path dump = dump("thread-local", threads);

    assertThat(Answers.of(dump, "select holder, bytes > 12_000_000 from suspects() limit 1"))
        .containsExactly("PlantedLeaks.CONTEXT | true");
    assertThat(Answers.of(dump, "select summary from suspects()").get(0))
        .contains("ThreadLocal PlantedLeaks.CONTEXT", "remove()")
        .doesNotContain(PlantedLeaks.SECRET);
  }

  @Test
  void aClosedLoaderThatAnInstanceHoldsIsTheFirstLoader() {
    String query =
        "select name, status, holder, instances, duplicate_classes, bytes between $least and $least + 20KB from loaders() limit 2"
            .replace("$least", String.valueOf(PlantedLeaks.PLUGIN_BYTES));

    assertThat(Answers.of(dump("loader"), query))
        .containsExactly(
            "old | CLOSED | PlantedLeaks.HOOKS | 1 | [dev.heapql.analysis.PlantedLeaks$Plugin] | true",
            "current | DUPLICATE | PlantedLeaks.currentPlugin | 0 | [dev.heapql.analysis.PlantedLeaks$Plugin] | true");
  }

  @Test
  void slowGrowthComesFirstAndNamesTheListThatCausesIt() {
    HeapOptions options = HeapOptions.defaults().withBaseline(dump("growth", "1000"));
    Path later = dump("growth", "3000");

    assertThat(
            Answers.of(
                later,
                options,
                "select holder, class, count_delta, shallow_delta, cause from growth() limit 1"))
        .containsExactly(
            "PlantedLeaks$Event.payload | byte[] | 2000 | 240000 | PlantedLeaks$Service.history");
    assertThat(
            Answers.of(
                later,
                options,
                "select holder, class, count_delta from growth() where abs(count_delta) > 500 and holder + class like '.*Lambda.*'"))
        .containsExactly(
            "PlantedLeaks$$Lambda.arg$1 | int[] | 2000",
            "PlantedLeaks$Event.acknowledge | dev.heapql.analysis.PlantedLeaks$$Lambda | 2000");
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void directMemoryCountsOnceAndForWhoeverKeepsIt(int release) {
    Path dump =
        LiveDump.of(PlantedLeaks.class).withArguments("buffers").on(Jdks.require(release)).file();

    assertThat(
            Answers.of(
                dump,
                "select holder, bytes, capacity, kind, view_of.capacity from buffers() where holder like 'Planted.*'"))
        .containsExactlyInAnyOrder(
            "PlantedLeaks.owner | 300000 | 300000 | ALLOCATED | null",
            "PlantedLeaks.sliceOfOwner | 0 | 50000 | ALLOCATED | 300000",
            "PlantedLeaks.intsOfOwner | 0 | 300000 | ALLOCATED | 300000",
            "PlantedLeaks.sliceOfLostOwner | 200000 | 200000 | ALLOCATED | null",
            "PlantedLeaks.sliceOfLostOwner | 0 | 10 | ALLOCATED | 200000",
            "PlantedLeaks.mapped | 100000 | 100000 | MAPPED | null");
  }
}
