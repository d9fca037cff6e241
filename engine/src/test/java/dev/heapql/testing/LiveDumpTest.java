package dev.heapql.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shark.CloseableHeapGraph;

class LiveDumpTest {
  static final class Pairs {
    record Pair(int left, int right) {}

    static Pair[] pairs;

    public static void main(String[] arguments) {
      pairs = new Pair[Integer.parseInt(arguments[0])];
      Arrays.setAll(pairs, index -> new Pair(index, index));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void dumpAndHistogramHoldTheFixturesObjects(int feature) throws IOException {
    LiveDump dump = LiveDump.of(Pairs.class).on(Jdks.require(feature)).withArguments("7");
    String pair = Pairs.Pair.class.getName();

    try (CloseableHeapGraph graph = DumpBuilderTest.open(dump.file())) {
      assertThat(graph.findClassByName(pair).getInstances().iterator()).toIterable().hasSize(7);
    }
    assertThat(dump.histogram())
        .containsEntry(pair, new LiveDump.Tally(7, 7 * 24))
        .containsEntry(pair + "[]", new LiveDump.Tally(1, 48))
        .containsKey("byte[]");
    assertThat(dump.withArguments("7").file()).isEqualTo(dump.file());
  }

  @Test
  void aFixtureThatThrowsFailsTheTestWithItsOutput() {
    assertThatThrownBy(() -> LiveDump.of(Pairs.class).withArguments("many").file())
        .hasMessageContaining("NumberFormatException");
  }
}
