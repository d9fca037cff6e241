package dev.heapql;

import dev.heapql.grammar.ParseError;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.definitions.HostFailure;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.work.Cancelled;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns what the engine throws into what the API promises. */
final class Failures {
  private Failures() {}

  static <T> T translated(Supplier<T> work) {
    return translated(work, span -> Optional.empty());
  }

  /** The same for work that may fail in a rule file, which {@code fileOf} then names. */
  static <T> T translated(Supplier<T> work, Function<Span, Optional<Path>> fileOf) {
    try {
      return work.get();
    } catch (ParseError e) {
      throw wrongQuery(
          new QueryError(
              ErrorCode.SYNTAX_ERROR, e.span(), String.valueOf(e.getMessage()), e.hint()),
          fileOf);
    } catch (QueryError e) {
      throw wrongQuery(e, fileOf);
    } catch (InputError e) {
      throw unreadable(e.code(), String.valueOf(e.getMessage()), e);
    } catch (UncheckedIOException e) {
      throw unreadable(ErrorCode.CANNOT_READ, String.valueOf(e.getMessage()), e);
    } catch (Cancelled e) {
      throw new HeapQlException(
          HeapQlException.Kind.CANCELLED, ErrorCode.CANCELLED, "cancelled", null, "", null);
    } catch (OutOfMemoryError e) {
      throw wrongQuery(MemoryLimits.exhausted(), fileOf);
    } catch (StackOverflowError e) {
      throw wrongCall(
          ErrorCode.LIMIT_EXCEEDED, "the query nests too deeply", "Name its parts with 'let'.");
    } catch (InternalError e) {
      // This is how the JVM reports a fault in mapped memory.
      throw unreadable(
          ErrorCode.DUMP_CHANGED,
          "the dump or its index was truncated while it was open, or its disk failed",
          e);
    }
  }

  static HeapQlException wrongCall(ErrorCode code, String problem, String hint) {
    return new HeapQlException(HeapQlException.Kind.WRONG_QUERY, code, problem, null, hint, null);
  }

  /**
   * Blames a function of the embedding program for what it threw. A lack of memory or a
   * cancellation is the query's failure and not the function's, so those are thrown instead.
   *
   * @param span the call, if it is known
   */
  static HostFailure ofFunction(@Nullable Span span, Throwable thrown) {
    Job.checkpoint();
    if (thrown instanceof OutOfMemoryError error) {
      throw error;
    }
    if (thrown instanceof HeapQlException inner && inner.code() == ErrorCode.OUT_OF_MEMORY) {
      throw new QueryError(inner.code(), span, String.valueOf(inner.getMessage()), inner.hint());
    }
    return new HostFailure(thrown);
  }

  private static HeapQlException unreadable(ErrorCode code, String problem, Throwable cause) {
    return new HeapQlException(
        HeapQlException.Kind.UNREADABLE_INPUT, code, problem, null, "", cause);
  }

  private static HeapQlException wrongQuery(
      QueryError error, Function<Span, Optional<Path>> fileOf) {
    Span span = error.span();
    HeapQlException.Position position =
        span == null
            ? null
            : new HeapQlException.Position(
                span.line(), span.column(), span.widthOnLine(), span.lineText());
    return new HeapQlException(
        HeapQlException.Kind.WRONG_QUERY,
        error.code(),
        String.valueOf(error.getMessage()),
        position,
        span == null ? null : fileOf.apply(span).orElse(null),
        error.hint(),
        error.getCause());
  }
}
