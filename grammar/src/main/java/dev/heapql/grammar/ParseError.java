package dev.heapql.grammar;

import org.jspecify.annotations.Nullable;

/** A fault in the syntax of a query. */
public final class ParseError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Span span;
  private final String hint;
  private final boolean atEnd;

  ParseError(@Nullable Span span, String problem, String hint) {
    this(span, problem, hint, /* atEnd= */ false);
  }

  ParseError(@Nullable Span span, String problem, String hint, boolean atEnd) {
    super(problem);
    this.atEnd = atEnd;
    this.span = span;
    this.hint = hint;
  }

  ParseError(@Nullable Span span, String problem) {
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
