package dev.heapql.cli.run;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class WatchdogTest {
  @Test
  void anInterruptBetweenTwoStatementsStopsTheSecondButNotTheNextInput() {
    Watchdog watchdog = new Watchdog(new ProgressLine(System.err, false), new Settings());
    Runnable guard = watchdog.guardFromNow();
    watchdog.watch(guard);

    watchdog.interrupt();

    assertThatThrownBy(() -> watchdog.watch(guard)).hasMessageContaining("interrupted");
    assertThatCode(() -> watchdog.watch(watchdog.guardFromNow())).doesNotThrowAnyException();
  }
}
