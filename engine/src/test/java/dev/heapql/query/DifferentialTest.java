package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the engine with nested loops, on random queries. {@code -Dqueries=N} tries more. */
class DifferentialTest {
  @Test
  void randomQueriesGiveWhatNestedLoopsDo(@TempDir Path folder) {
    Tables tables = new Tables();
    int queries = Integer.getInteger("queries", 80);
    int withRows = 0;
    try (Heap heap =
        Heap.open(
            tables.writeTo(folder.resolve("tables.hprof")),
            HeapOptions.defaults().withThreads(4))) {
      for (int seed = 0; seed < queries; seed++) {
        RandomQueries.Answered expected = new RandomQueries(seed, tables).query();
        List<List<Object>> actual = run(heap, expected.text());
        boolean same =
            expected.ordered()
                ? actual.equals(expected.rows())
                : counted(actual).equals(counted(expected.rows()));
        assertThat(same)
            .withFailMessage(
                "seed %d gives %d rows for %d, or other ones: %s",
                seed, actual.size(), expected.rows().size(), expected.text())
            .isTrue();
        withRows += actual.isEmpty() ? 0 : 1;
      }
    }
    assertThat(withRows).as("queries that have rows").isGreaterThan(queries / 2);
  }

  private static List<List<Object>> run(Heap heap, String query) {
    try {
      return heap.query(query).stream()
          .map(row -> IntStream.range(0, 3).mapToObj(column -> plain(row.get(column))).toList())
          .toList();
    } catch (HeapQlException e) {
      throw new AssertionError(e.render(), e);
    }
  }

  private static Object plain(Object value) {
    return value instanceof HeapObject object ? object.value() : value;
  }

  private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }
}
