package dev.heapql.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ToolReplyTest {
  private final ToolReply reply = new ToolReply();

  @Test
  void staysBoundedAndSaysWhatItLeftOut() {
    reply.block(List.of("root", "x".repeat(100_000), "target"));
    for (int i = 0; i < 100; i++) {
      reply.note(i + "y".repeat(5_000));
    }
    reply.fail("z".repeat(100_000));

    assertThat(reply.text())
        .hasSizeLessThanOrEqualTo(ToolReply.MOST_CHARACTERS)
        .contains("root", "target", "at the ⋮ did not fit", "further notes and doubts did not fit")
        .endsWith("… [100,000 characters]");
  }

  @Test
  void workThatGoesOnAfterAnErrorAddsNothing() {
    reply.fail("timed out");
    reply.block(List.of("late"));
    reply.fail("cancelled");

    assertThat(reply.text()).isEqualTo("error: timed out");
  }

  @Test
  void aNoteStaysOnItsLine() {
    reply.note("a\nerror: b");

    assertThat(reply.text()).isEqualTo("note: a\\nerror: b");
  }
}
