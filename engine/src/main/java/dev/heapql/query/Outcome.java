package dev.heapql.query;

import dev.heapql.query.context.Notes;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.types.Type;
import java.util.List;

/**
 * What a statement gave.
 *
 * @param batches the named columns, and after them one of what each row stands for, or null
 */
public record Outcome(
    Kind kind,
    String message,
    List<String> names,
    List<Type> types,
    Iterable<Batch> batches,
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
}
