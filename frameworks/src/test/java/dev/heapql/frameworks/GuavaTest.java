package dev.heapql.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.guava.GuavaContainers;
import dev.heapql.Heap;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuavaTest {
  @ParameterizedTest
  @ValueSource(strings = {"20.0", "33.3.1-jre"})
  void containersReadBack(String version, @TempDir Path folder) throws IOException {
    try (Heap heap =
        Program.of(GuavaContainers.class).with("com.google.guava:guava:" + version).open(folder)) {
      assertThat(heap.query("select text from elements(GuavaContainers.LIST)"))
          .extracting(row -> row.get(0))
          .containsExactly("a", "b", "c");
    }
  }
}
