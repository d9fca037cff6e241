package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The library's texts name no flag, so the command line must. */
class AdviceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          growth()                                           | 2 | Name one with --baseline.
          select $least                                      | 2 | Give it one with --param least=…
          instances(zzzzzz.Qqqqqq)                           | 2 | --mapping takes the mapping file.
          select count(*) from objects()                     | 0 | left out; --unreachable includes them
          assert doubt("lost", "Look.", MISSING_NAME) = null | 3 | Look. --mapping takes the mapping file.
          """)
  void theFlagThatHelpsIsNamed(String query, int exitCode, String advice) {
    assertThat(Run.onSample("-e", query).error(exitCode)).contains(advice);
  }
}
