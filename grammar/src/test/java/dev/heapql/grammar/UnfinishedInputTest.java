package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnfinishedInputTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1 +",
        "select (1",
        "select 'a",
        "/* a",
        "let x =",
        "paths from roots()",
        "Order o where",
        "with a as",
        "with a as (b)",
        "with a as (b),",
        "select a,",
        "select a from"
      })
  void asksForMoreOfABeginning(String text) {
    assertThat(Syntax.isUnfinished(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "select 1", "select 1 +;", "select (1;", "select 1)", "select ? +"})
  void asksForNoMoreOfWhatIsWholeOrPastMending(String text) {
    assertThat(Syntax.isUnfinished(text)).isFalse();
  }
}
