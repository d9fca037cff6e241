package dev.heapql.query.bind;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;

/** Makes the errors for names that the dump lacks, which {@code try} alone may pass over. */
final class UnknownName extends QueryError {
  private static final long serialVersionUID = 1;

  UnknownName(Span span, String problem, String hint) {
    super(span, problem, hint);
  }
}
