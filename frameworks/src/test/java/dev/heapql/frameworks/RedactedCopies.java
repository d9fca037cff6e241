package dev.heapql.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.RedactedCopy;
import java.nio.file.Path;
import java.util.List;

/** Holds a redacted copy to the answers of its dump. */
final class RedactedCopies {
  private RedactedCopies() {}

  /** Writes the copy beside the dump, and opens it. */
  static Heap of(Heap heap, HeapOptions options) {
    Path file = heap.file().orElseThrow().resolveSibling("redacted.hprof");
    RedactedCopy.write(heap, file, new Cancellation());
    return Heap.open(file, options.withTemporaryIndex(true));
  }

  static void assertSameAnswers(Heap heap, String... queries) {
    try (Heap copy = of(heap, HeapOptions.defaults())) {
      assertSameAnswers(heap, copy, queries);
    }
  }

  /** The dump is asked without its secrets, so that it spells keys and threads as the copy does. */
  static void assertSameAnswers(Heap heap, Heap copy, String... queries) {
    for (String query : queries) {
      List<String> expected = Answers.rows(heap.withoutSecrets().query(query));
      assertThat(Answers.rows(copy.withoutSecrets().query(query))).as(query).isEqualTo(expected);
    }
  }
}
