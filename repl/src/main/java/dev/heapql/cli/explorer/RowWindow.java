package dev.heapql.cli.explorer;

import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.page.Section;
import java.util.List;
import java.util.stream.Stream;

/**
 * Some consecutive rows of a result.
 *
 * @param hasMore whether others follow them
 */
record RowWindow(List<Row> rows, boolean hasMore) {
  /** Ends the query once it has the rows. */
  static RowWindow of(Result result, long skipped, int size) {
    try (Stream<Row> all = result.stream()) {
      List<Row> read = all.skip(skipped).limit(size + 1L).toList();
      return new RowWindow(read.subList(0, Math.min(size, read.size())), read.size() > size);
    }
  }

  /**
   * With a limit in its text, a query that sorts keeps only the top rows. It must have none yet.
   */
  static RowWindow read(Section section, String query, long skipped, int size) {
    String limited = query + " limit " + (size + 1) + " offset " + skipped;
    return section.read(limited, result -> of(result, 0, size));
  }
}
