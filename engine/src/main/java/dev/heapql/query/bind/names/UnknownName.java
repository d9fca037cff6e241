package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.work.QueryError;

/** Makes the errors for names that the dump lacks, which {@code try} alone may pass over. */
public final class UnknownName extends QueryError {
  private static final long serialVersionUID = 1;

  UnknownName(ErrorCode code, Span span, String problem, String hint) {
    super(code, span, problem, hint);
  }
}
