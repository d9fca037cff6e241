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
    ASSERTION_FAILED,
    /**
     * An assertion that nothing contradicts, but that rests on doubts. So that no caller can take
     * it for a pass, it is never returned, but thrown: see {@link HeapQlException#undecided}.
     */
    ASSERTION_UNDECIDED
  }

  /**
   * Something that the rows rest on, and that HeapQL could not decide.
   *
   * @param cause what could not be read or decided
   * @param remedy what would decide it
   */
  record Doubt(String cause, String remedy) {
    @Override
    public String toString() {
      return cause + ". " + remedy;
    }
  }

  /** What kind of statement this was. */
  Kind kind();

  /** An assertion's message, or its condition if it has none. Empty for other statements. */
  String message();

  /** The columns of every row. */
  List<Column> columns();

  /**
   * All that a reader should know besides the rows: information, such as objects left out and
   * targets without a path, and then the text of each {@linkplain #doubts doubt}. Complete once the
   * rows have been read.
   */
  List<String> notes();

  /** Why the rows may be wrong or incomplete. Complete once the rows have been read. */
  List<Doubt> doubts();

  /** The rows, as a lazy stream. */
  default Stream<Row> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /** All rows, in memory. */
  default List<Row> toList() {
    return stream().toList();
  }
}
