package dev.heapql;

import java.util.List;
import java.util.function.Function;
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
   * Information that comes with the rows, such as objects left out or targets without a path.
   *
   * @param code what it is about, for programs
   * @param text a clause for the reader
   */
  record Note(NoteCode code, String text) {}

  /**
   * Something that the rows rest on, and that HeapQL could not decide.
   *
   * @param code what it is about, for programs
   * @param cause what could not be read or decided
   * @param remedy what would decide it
   */
  record Doubt(NoteCode code, String cause, String remedy) {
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
   * All that a reader should know besides the rows: the texts of its {@link #information} and then
   * those of its {@link #doubts}. Complete once the rows have been read.
   */
  default List<String> notes() {
    return Stream.concat(
            information().stream().map(Note::text), doubts().stream().map(Doubt::toString))
        .toList();
  }

  /** The notes that cast no doubt on the rows. Complete once the rows have been read. */
  List<Note> information();

  /** Why the rows may be wrong or incomplete. Complete once the rows have been read. */
  List<Doubt> doubts();

  /** The same rows in batches, which are stored by column and so are cheaper to read in bulk. */
  Iterable<RowBatch> batches();

  /**
   * What a function makes of each of the {@link #batches}, in their order. The function runs on all
   * of the query's threads at once, a few batches ahead of the reader. What it throws reaches the
   * reader unchanged, in that batch's place.
   */
  <T> Iterable<T> mapBatches(Function<RowBatch, T> function);

  /** The rows, as a lazy stream. Closing it ends a query that has not been read to its end. */
  default Stream<Row> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /** All rows, in memory. */
  default List<Row> toList() {
    return stream().toList();
  }
}
