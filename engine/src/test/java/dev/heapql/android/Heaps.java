package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapPath;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Opens dumps, and reads results as lines. */
final class Heaps {
  private Heaps() {}

  static Heap open(Path dump, Path folder) {
    return open(dump, folder, HeapOptions.defaults());
  }

  static Heap open(Path dump, Path folder, HeapOptions options) {
    return Heap.open(dump, options.withCacheDirectory(folder.resolve("cache")));
  }

  /** Each row, with bars between its cells. */
  static List<String> lines(Session session, String query) {
    return session.query(query).stream().map(Heaps::line).toList();
  }

  static List<String> notes(Session session, String query) {
    Result result = session.query(query);
    result.forEach(Heaps::line);
    return result.notes();
  }

  /** The trace of the only leak. */
  static HeapPath onlyTrace(Session session) {
    List<Row> leaks = session.query("leaks()").toList();
    assertThat(leaks).hasSize(1);
    return leaks.get(0).getPath("steps");
  }

  private static String line(Row row) {
    return IntStream.range(0, row.columns().size())
        .mapToObj(column -> String.valueOf(row.get(column)))
        .collect(Collectors.joining(" | "));
  }
}
