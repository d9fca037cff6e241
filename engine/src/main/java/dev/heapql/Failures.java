package dev.heapql;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Memory;
import dev.heapql.work.Cancelled;
import dev.heapql.work.InputError;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Turns what the engine throws into what the API promises. */
final class Failures {
  private Failures() {}

  static <T> T translated(Supplier<T> work) {
    try {
      return work.get();
    } catch (QueryError e) {
      throw wrongQuery(e);
    } catch (InputError | UncheckedIOException e) {
      throw unreadable(String.valueOf(e.getMessage()), e);
    } catch (Cancelled e) {
      throw new HeapQlException(HeapQlException.Kind.CANCELLED, "cancelled", null, "", null);
    } catch (OutOfMemoryError e) {
      throw wrongQuery(Memory.exhausted());
    } catch (StackOverflowError e) {
      throw wrongCall("the query nests too deeply", "Name its parts with 'let'.");
    } catch (InternalError e) {
      // This is how the JVM reports a fault in mapped memory.
      throw unreadable(
          "the dump or its index was cut short while it was open, or its disk failed", e);
    }
  }

  static HeapQlException wrongCall(String problem, String hint) {
    return new HeapQlException(HeapQlException.Kind.WRONG_QUERY, problem, null, hint, null);
  }

  private static HeapQlException unreadable(String problem, Throwable cause) {
    return new HeapQlException(HeapQlException.Kind.UNREADABLE_INPUT, problem, null, "", cause);
  }

  private static HeapQlException wrongQuery(QueryError error) {
    Span span = error.span();
    HeapQlException.Position position =
        span == null
            ? null
            : new HeapQlException.Position(
                span.line(), span.column(), span.widthOnLine(), span.lineText());
    return new HeapQlException(
        HeapQlException.Kind.WRONG_QUERY,
        String.valueOf(error.getMessage()),
        position,
        error.hint(),
        error.getCause());
  }
}
