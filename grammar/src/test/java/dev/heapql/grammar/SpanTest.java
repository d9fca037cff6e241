package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SpanTest {
  @Test
  void indexesByCharsAndCountsColumnsInCodePoints() {
    String script = "select '😀' /* 😀 */; select 12KB";

    Span second = Syntax.parse(script).get(1).span();

    assertThat(second.start()).isEqualTo(script.lastIndexOf("select"));
    assertThat(second.text()).isEqualTo("select 12KB");
    assertThat(second.column()).isEqualTo(21);
  }
}
