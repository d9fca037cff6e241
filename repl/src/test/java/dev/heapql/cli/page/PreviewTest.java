package dev.heapql.cli.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PreviewTest {
  @Test
  void aCutNeverSplitsACharacter() {
    assertThat(Preview.of("a😀b", 2)).hasToString("a…");
    assertThat(Preview.of("a😀b", 4)).hasToString("a😀b");
  }

  @Test
  void anArrayHasAPreviewOnlyIfItIsText() {
    try (Heap heap = Heap.open(Path.of("../examples/sample.hprof"))) {
      assertThat(previews(heap, "select o from byte[] o where length > 1KB"))
          .isNotEmpty()
          .allMatch(Optional::isEmpty);
      assertThat(previews(heap, "select mTitle from ProductActivity"))
          .containsExactly(Optional.of(new Preview("Espresso", true)));
    }
  }

  private static List<Optional<Preview>> previews(Heap heap, String query) {
    return heap.query(query).stream().map(row -> Preview.of((HeapObject) row.get(0), 8)).toList();
  }
}
