package dev.heapql.query.bind.definitions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.work.QueryError;
import java.util.Objects;

/** A function of the embedding program threw, or returned what a query cannot use. */
public final class HostFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public HostFailure(Throwable cause) {
    super(describe(cause).lines().findFirst().orElse(cause.getClass().getSimpleName()), cause);
  }

  /** The message of an error means little without its class. A failed initializer's has none. */
  private static String describe(Throwable thrown) {
    if (!(thrown instanceof Error)) {
      return Objects.requireNonNullElse(thrown.getMessage(), "");
    }
    Throwable cause = thrown.getCause();
    return thrown.getMessage() == null && cause != null ? thrown + ": " + cause : thrown.toString();
  }

  public QueryError at(Span span, String function) {
    QueryError error =
        new QueryError(ErrorCode.FUNCTION_FAILED, span, function + "() failed: " + getMessage());
    error.initCause(getCause());
    return error;
  }
}
