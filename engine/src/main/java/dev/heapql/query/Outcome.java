package dev.heapql.query;

import dev.heapql.query.bind.Output;
import dev.heapql.query.plan.Notes;
import dev.heapql.query.plan.Type;
import java.util.List;

/**
 * What a statement gave.
 *
 * @param rows the values of each row, and after them what the row stands for, or null
 */
public record Outcome(
    Kind kind,
    String message,
    List<String> names,
    List<Type> types,
    Iterable<Object[]> rows,
    Notes notes) {
  /** The kinds of statement, by what there is to show for them. */
  public enum Kind {
    ROWS,
    PLAN,
    DEFINITION,
    ASSERTION_PASSED,
    ASSERTION_FAILED,
    ASSERTION_UNDECIDED
  }

  public static Outcome withoutRows(Kind kind, String message, Notes notes) {
    return new Outcome(kind, message, List.of(), List.of(), List.of(), notes);
  }

  static Outcome of(Kind kind, String message, Output output, Notes notes) {
    return new Outcome(
        kind,
        message,
        output.names(),
        output.types(),
        () -> output.rowsWithSubject().iterator(),
        notes);
  }
}
