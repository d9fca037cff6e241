package dev.heapql.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs queries for tests, and gives each row as text. */
final class Answers {
  private Answers() {}

  /** Fails if the answer has a doubt. */
  static List<String> certain(Heap heap, String query) {
    Result result = heap.query(query);
    List<String> rows = rows(result);
    assertThat(result.doubts()).as("the doubts about %s", query).isEmpty();
    return rows;
  }

  static List<String> rows(Result result) {
    List<String> rows = new ArrayList<>();
    for (Row row : result) {
      rows.add(
          IntStream.range(0, result.columns().size())
              .mapToObj(column -> String.valueOf(row.get(column)))
              .collect(Collectors.joining(" | ")));
    }
    return rows;
  }
}
