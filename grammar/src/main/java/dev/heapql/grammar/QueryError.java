package dev.heapql.grammar;

import org.jspecify.annotations.Nullable;

/** A fault in a query, whether of syntax or of meaning. */
public class QueryError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Span span;
  private final String hint;
  private final boolean atEnd;

  public QueryError(@Nullable Span span, String problem, String hint) {
    this(span, problem, hint, /* atEnd= */ false);
  }

  QueryError(@Nullable Span span, String problem, String hint, boolean atEnd) {
    super(problem);
    this.atEnd = atEnd;
    this.span = span;
    this.hint = hint;
  }

  public QueryError(@Nullable Span span, String problem) {
    this(span, problem, "");
  }

  public @Nullable Span span() {
    return span;
  }

  /** What to try instead. May be empty. */
  public String hint() {
    return hint;
  }

  /** Whether the text ran out, so that more of it could put the fault right. */
  boolean isAtEnd() {
    return atEnd;
  }
}
