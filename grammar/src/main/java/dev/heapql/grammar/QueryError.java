package dev.heapql.grammar;

import org.jspecify.annotations.Nullable;

/** A fault in a query, whether of syntax or of meaning. */
public final class QueryError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Span span;
  private final String hint;

  public QueryError(@Nullable Span span, String problem, String hint) {
    super(problem);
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
}
