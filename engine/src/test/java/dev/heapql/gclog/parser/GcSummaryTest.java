package dev.heapql.gclog.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heapql.gclog.Coverage;
import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.Place;
import dev.heapql.gclog.summary.GcSummary;
import dev.heapql.gclog.summary.Pauses;
import dev.heapql.gclog.summary.Verdict;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GcSummaryTest {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void findsTheRateOfALeakUnderASawtooth() {
    GcSummary summary = summary(60_000, second -> 100 + second / 60 + second % 50);

    assertThat(summary.verdict()).isEqualTo(Verdict.RISES);
    assertThat(summary.bytesPerMinute()).isCloseTo(MEGABYTE, withinPercentage(1));
    assertThat(summary.memory().points()).hasSizeBetween(128, 256);
  }

  @Test
  void neitherWarmingUpNorAFullCacheNorASawtoothIsALeak() {
    assertThat(summary(900, second -> Math.min(second, 200)).verdict()).isEqualTo(Verdict.LEVEL);
    assertThat(summary(900, second -> Math.min(second, 450)).verdict()).isEqualTo(Verdict.LEVEL);
    assertThat(summary(900, second -> 100 + second % 70).verdict()).isEqualTo(Verdict.LEVEL);
    assertThat(summary(900, second -> 1000 - second).verdict()).isEqualTo(Verdict.FALLS);
    assertThat(summary(5, second -> second).verdict()).isEqualTo(Verdict.TOO_FEW);
  }

  @Test
  void aLeakCountsThoughItStartsLateOrIsLetGoAtExit() {
    assertThat(summary(100, second -> Math.max(second, 80)).verdict()).isEqualTo(Verdict.RISES);
    assertThat(summary(12, second -> second == 12 ? 1 : 50 + second).verdict())
        .isEqualTo(Verdict.RISES);
  }

  @Test
  void aShutdownOfSeveralCollectionsHidesNoLeak() {
    assertThat(summary(40, second -> second > 37 ? 1 : 50 + second).verdict())
        .isEqualTo(Verdict.RISES);
    assertThat(summary(40, second -> second > 37 ? 200 : 200 + second).verdict())
        .isEqualTo(Verdict.TOO_UNEVEN);
    assertThat(summary(40, second -> second > 37 ? 1 : 50).verdict()).isEqualTo(Verdict.LEVEL);
  }

  @Test
  void peaksThatGrowOverAnEvenFloorAreNoLeak() {
    assertThat(summary(100, second -> second % 4 == 0 ? 50 : 50 + second / 4).verdict())
        .isEqualTo(Verdict.TOO_UNEVEN);
  }

  @Test
  void anUnevenHalfAfterARiseIsNotSteady() {
    assertThat(
            summary(24, second -> Math.min(second, 14) * 4 + (second % 2 == 0 ? 0 : 5)).verdict())
        .isEqualTo(Verdict.TOO_UNEVEN);
  }

  @Test
  void oneStepOfALogInWholeMegabytesIsNoLeak() {
    assertThat(summary(100, second -> second < 75 ? 2 : 3).verdict()).isEqualTo(Verdict.TOO_UNEVEN);
    assertThat(summary(100, second -> second < 75 ? 60 : 61).verdict()).isEqualTo(Verdict.LEVEL);
  }

  @Test
  void aBurstOfCollectionsWeighsNoMoreThanItsTime() {
    Stream<GcEventBuilder> climb = seconds(1, 20).map(second -> event(7, second * 60, second, "A"));
    Stream<GcEventBuilder> burst = seconds(1, 5000).map(unused -> event(7, 1201, 20, "A"));

    assertThat(summaries(Stream.concat(climb, burst)).get(0).verdict()).isEqualTo(Verdict.RISES);
  }

  @Test
  void oldCollectionsInOnlyAPartOfTheRunProveNothing() {
    assertThat(withOldCollections(1, 100)).isEqualTo(Verdict.LEVEL);
    assertThat(withOldCollections(1, 20)).isEqualTo(Verdict.TOO_BUNCHED);
    assertThat(withOldCollections(80, 100)).isEqualTo(Verdict.TOO_BUNCHED);
  }

  @Test
  void pausePercentilesAreClose() {
    Pauses pauses = summary(10_000, second -> 1).pauses();

    assertThat(pauses.percentile(50)).isCloseTo(5000, withinPercentage(2));
    assertThat(pauses.longest()).isEqualTo(10_000);
    assertThat(pauses.total()).isEqualTo(10_000 * 10_001 / 2.0);
  }

  @Test
  void keepsProcessesAndRunsApart() {
    GcEventBuilder restarted = event(2, 1, 3, "B");
    restarted.run = 2;

    assertThat(summaries(Stream.of(event(1, 5, 10, "A"), event(2, 9, 1, "A"), restarted)))
        .map(summary -> summary.pid() + "/" + summary.run())
        .containsExactly("2/1", "2/2", "1/1");
  }

  @Test
  void drawsAChartThatFitsAndHoldsNoEscapeCode() {
    assertThat(String.join("\n", summary(20, second -> second).describe(31)))
        .isEqualTo(
            """
            ART process 7: 20 collections freed 20.0 MB
            Pauses: 210 ms in all; median 10 ms, p99 20 ms, longest 20 ms
                   20 × ?[2JAlloc, pausing 210 ms
            Live memory: climbing by 60.0 MB a minute, as it does in a leak
              20.0 MB ┤                 ▂▅█
                      │               ▃▆███
                      │            ▂▅██████
                      │          ▃▆████████
              10.0 MB ┤       ▂▅███████████
                      │     ▃▆█████████████
                      │  ▂▅████████████████
                      │▃▆██████████████████
                    0 └────────────────────
                       1.0 s         20.0 s\
            """);
  }

  /** One collection a second, whose pause in milliseconds is its number. */
  private static GcSummary summary(int seconds, IntUnaryOperator megabytesUsed) {
    return summaries(
            seconds(1, seconds)
                .map(second -> event(7, second, megabytesUsed.applyAsInt(second), "\033[2JAlloc")))
        .get(0);
  }

  /** A level run of 100 seconds, whose collections are young outside the given ones. */
  private static Verdict withOldCollections(int from, int to) {
    List<GcEventBuilder> events = seconds(1, 100).map(second -> event(7, second, 50, "A")).toList();
    events.subList(0, from - 1).forEach(event -> event.coverage = Coverage.PARTIAL);
    events.subList(to, 100).forEach(event -> event.coverage = Coverage.PARTIAL);
    return summaries(events.stream()).get(0).verdict();
  }

  private static List<GcSummary> summaries(Stream<GcEventBuilder> events) {
    return GcSummary.of(events.map(GcEventBuilder::finish).iterator());
  }

  private static Stream<Integer> seconds(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed();
  }

  private static GcEventBuilder event(long pid, int second, int megabytesUsed, String cause) {
    GcEventBuilder event = new GcEventBuilder(new Place("gc.log", second), GcRuntime.ART);
    event.run = 1;
    event.coverage = Coverage.WHOLE_HEAP;
    event.pid = pid;
    event.time = second * 1000.0;
    event.cause = cause;
    event.freed = MEGABYTE;
    event.used = megabytesUsed * MEGABYTE;
    event.pause = (double) second;
    return event;
  }
}
