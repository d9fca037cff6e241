package dev.heapql.spark;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query, with all that it is run with on every dump.
 *
 * @param timeout for each dump
 */
record QuerySpec(
    String text,
    Map<String, Object> parameters,
    List<Rules> rules,
    boolean unreachable,
    @Nullable Duration timeout)
    implements Serializable {

  /** A rule file travels as text, since it may be on the driver's disk alone. */
  record Rules(String path, String text) implements Serializable {}

  /** Finds the faults that need no dump, and so no executor. */
  void checkSyntax() throws IOException {
    try (TaskFolder folder = new TaskFolder()) {
      try (Heap none = Heap.none(heapOptions(folder))) {
        none.prepare(text);
      } catch (HeapQlException e) {
        throw new IllegalArgumentException(folder.withOriginalNames(e.render()), e);
      }
    }
  }

  HeapOptions heapOptions(TaskFolder folder) throws IOException {
    List<Path> ruleFiles = new ArrayList<>();
    for (Rules file : rules) {
      ruleFiles.add(folder.write(file.path(), file.text()));
    }
    return HeapOptions.defaults()
        .withCacheDirectory(folder.forIndex())
        .withTemporaryIndex(true)
        .withUnreachable(unreachable)
        .withRules(ruleFiles.toArray(Path[]::new));
  }
}
