package dev.heapql;

import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a statement gave. Its rows stream: each iteration computes them anew. */
public interface Result extends Iterable<Row> {
  /** The kinds of statement, by what a caller should show for them. */
  enum Kind {
    /** A query. */
    ROWS,
    /** An {@code explain}: one column of text, whose leading spaces show the plan's nesting. */
    PLAN,
    /** A {@code let}, a {@code define}, or no statement at all. There are no columns or rows. */
    DEFINITION,
    /** An assertion that holds. There are no columns or rows. */
    ASSERTION_PASSED,
    /** An assertion that does not hold. The rows are those behind it. */
    ASSERTION_FAILED
  }

  /** What kind of statement this was. */
  Kind kind();

  /** An assertion's message, or its condition if it has none. Empty for other statements. */
  String message();

  /** The columns of every row. */
  List<Column> columns();

  /**
   * What a reader must know to trust the rows: objects left out, targets without a path, damage to
   * the dump. Complete once the rows have been read.
   */
  List<String> notes();

  /** The rows, as a lazy stream. */
  default Stream<Row> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /** All rows, in memory. */
  default List<Row> toList() {
    return stream().toList();
  }
}
