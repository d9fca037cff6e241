package dev.heapql.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.IndexProgress;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The work here never ends by itself. */
class TimeLimitTest {
  private final TimeLimit limit = new TimeLimit(Duration.ofMillis(1));
  private final IndexProgress index = new IndexProgress();
  private final ToolReply reply = new ToolReply();

  @BeforeEach
  void follow() {
    limit.follow(index);
  }

  @Test
  void aSlowQueryIsCancelled() {
    limit.await(reply);

    assertThat(reply.text()).startsWith("error: timed out").contains("Ask for less");
    assertThat(limit.cancellation().isCancelled()).isTrue();
  }

  @Test
  @Timeout(60)
  void workOnTheIndexGoesOnUntilItsLastStageHasEnded() throws InterruptedException {
    index.progress("dominators", 0.4);

    limit.await(reply);

    assertThat(reply.text()).contains("goes on building (dominators 40%)", "same call again");
    assertThat(limit.cancellation().isCancelled()).isFalse();
    index.progress("dominators", 1);
    while (!limit.cancellation().isCancelled()) {
      Thread.sleep(20);
    }
  }

  @Test
  void timeThatWentIntoTheIndexIsWorthARetry() {
    index.progress("references", 1);

    limit.await(reply);

    assertThat(reply.text()).contains("which is kept. Make the same call again.");
  }
}
