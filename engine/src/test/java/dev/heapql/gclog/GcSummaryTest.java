package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heapql.gclog.MemoryFloor.Trend;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GcSummaryTest {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void findsTheRateOfALeakUnderASawtooth() {
    MemoryFloor memory = summary(60_000, second -> 100 + second / 60 + second % 50).memory();

    assertThat(memory.trend()).isEqualTo(Trend.CLIMBING);
    assertThat(memory.bytesPerMinute()).isCloseTo(MEGABYTE, withinPercentage(1));
    assertThat(memory.points()).hasSizeLessThanOrEqualTo(256);
  }

  @Test
  void neitherWarmingUpNorASawtoothIsALeak() {
    assertThat(summary(900, second -> Math.min(second, 200)).memory().trend())
        .isEqualTo(Trend.STEADY);
    assertThat(summary(900, second -> 100 + second % 70).memory().trend()).isEqualTo(Trend.STEADY);
    assertThat(summary(900, second -> 1000 - second).memory().trend()).isEqualTo(Trend.FALLING);
    assertThat(summary(3, second -> second).memory().trend()).isEqualTo(Trend.UNKNOWN);
  }

  @Test
  void pausePercentilesAreClose() {
    Pauses pauses = summary(10_000, second -> 1).pauses();

    assertThat(pauses.percentile(50)).isCloseTo(5000, withinPercentage(2));
    assertThat(pauses.longest()).isEqualTo(10_000);
    assertThat(pauses.total()).isEqualTo(10_000 * 10_001 / 2.0);
  }

  @Test
  void keepsProcessesApartAndGivesNoRateAcrossARestart() {
    List<GcSummary> summaries =
        GcSummary.of(
            List.of(event(1, 5, 10, "A"), event(2, 9, 1, "A"), event(2, 1, 3, "B")).iterator());

    assertThat(summaries).map(GcSummary::pid).containsExactly(2L, 1L);
    assertThat(summaries.get(0).memory().bytesPerMinute()).isNull();
    assertThat(summaries.get(0).memory().bytesPerCollection()).isEqualTo(2.0 * MEGABYTE);
  }

  @Test
  void drawsAChartThatFitsAndHoldsNoEscapeCode() {
    assertThat(String.join("\n", summary(20, second -> second).describe(31)))
        .isEqualTo(
            """
            ART process 7: 20 collections freed 20.0 MB
            Pauses: 210 ms in all; median 10 ms, p99 20 ms, longest 20 ms
                   20 × ?[2JAlloc, pausing 210 ms
            Memory after collection: climbing by 60.0 MB a minute, as it does in a leak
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
    return GcSummary.of(
            IntStream.rangeClosed(1, seconds)
                .mapToObj(
                    second -> event(7, second, megabytesUsed.applyAsInt(second), "\033[2JAlloc"))
                .iterator())
        .get(0);
  }

  private static GcEvent event(long pid, int second, int megabytesUsed, String cause) {
    EventDraft event = new EventDraft(second, GcRuntime.ART);
    event.pid = pid;
    event.time = second * 1000.0;
    event.cause = cause;
    event.freed = MEGABYTE;
    event.used = megabytesUsed * MEGABYTE;
    event.pause = (double) second;
    return event.finish();
  }
}
