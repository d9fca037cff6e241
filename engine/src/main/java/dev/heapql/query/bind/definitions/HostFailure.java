package dev.heapql.query.bind.definitions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.work.QueryError;
import java.util.Objects;

/** A function of the embedding program threw, or returned what a query cannot use. */
public final class HostFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public HostFailure(Throwable cause) {
    super(
        Objects.requireNonNullElse(cause.getMessage(), "")
            .lines()
            .findFirst()
            .orElse(cause.getClass().getSimpleName()),
        cause);
  }

  public QueryError at(Span span, String function) {
    QueryError error =
        new QueryError(ErrorCode.FUNCTION_FAILED, span, function + "() failed: " + getMessage());
    error.initCause(getCause());
    return error;
  }
}
