package dev.heapql.analysis;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.query.Transcript;
import dev.heapql.testing.DumpBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Asks one query of a dump, and gives each row as a line with {@code |} between its cells. */
public final class Answers {
  private Answers() {}

  public static List<String> of(Path dump, String query) {
    return of(dump, HeapOptions.defaults(), query);
  }

  public static List<String> of(Path dump, HeapOptions options, String query) {
    try (Heap heap = Heap.open(dump, options)) {
      return Transcript.rows(heap.query(query));
    }
  }

  /** The dump is saved in the folder, under a name that no other has. */
  public static List<String> of(DumpBuilder dump, Path folder, String query) {
    return of(save(dump, folder), query);
  }

  /** The causes of the doubts that the query raises, once all its rows have been read. */
  public static List<String> doubts(Path dump, HeapOptions options, String query) {
    try (Heap heap = Heap.open(dump, options)) {
      Result result = heap.query(query);
      Transcript.rows(result);
      return result.doubts().stream().map(Result.Doubt::cause).toList();
    }
  }

  public static List<String> doubts(Path dump, String query) {
    return doubts(dump, HeapOptions.defaults(), query);
  }

  public static Path save(DumpBuilder dump, Path folder) {
    return dump.writeTo(folder.resolve(UUID.randomUUID() + ".hprof"));
  }
}
