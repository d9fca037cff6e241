package dev.heapql.work;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import org.jspecify.annotations.Nullable;

/** A fault in a query that shows when it is bound or run. The message is for the user. */
public class QueryError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final transient @Nullable Span span;
  private final String hint;

  public QueryError(ErrorCode code, @Nullable Span span, String problem, String hint) {
    super(problem);
    this.code = code;
    this.span = span;
    this.hint = hint;
  }

  public QueryError(ErrorCode code, @Nullable Span span, String problem) {
    this(code, span, problem, "");
  }

  public ErrorCode code() {
    return code;
  }

  public @Nullable Span span() {
    return span;
  }

  /** What to try instead. May be empty. */
  public String hint() {
    return hint;
  }
}
