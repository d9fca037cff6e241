package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** How leaks look in a table. */
class LeakTracesTest {
  private static final String CLOSED_ORDERS =
      "define destroyed on Order = closed; leaks() where target instanceof Order";

  @Test
  void theSuspectIsUnderlined() {
    assertThat(Run.onSample("-e", "leaks()").output())
        .contains("│    ↓ static Analytics.lastScreen\n│      ~~~~~~~~~~~~~~~~~~~~~~~~~~~\n")
        .doesNotContain("more with this cause");
  }

  @Test
  void aCauseIsTracedOnceAndItsOtherLeaksAreCounted() {
    long leaks = Run.onSample("-e", CLOSED_ORDERS, "--format", "jsonl").output().lines().count();

    assertThat(leaks).isGreaterThan(4);
    assertThat(Run.onSample("-e", CLOSED_ORDERS).output())
        .containsOnlyOnce("┬")
        .contains("+ " + (leaks - 1) + " more with this cause");
  }

  @Test
  void noLeaksAreSaidToBeNone() {
    assertThat(Run.onSample("-e", "leaks() where known_leak").output()).isEqualTo("(no leaks)\n");
  }
}
