package dev.heapql;

import dev.heapql.query.rows.ClosableCursor;
import dev.heapql.work.Amounts;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of the stream of an extension's source. */
final class ExtensionRows extends ClosableCursor<Object[]> {
  private final ExtensionCall call;
  private final Supplier<? extends @Nullable Stream<? extends List<?>>> source;
  private final List<DeclaredType> types;

  /** The readings whose streams are open, for the heap to close those that a reader abandons. */
  private final Set<ExtensionRows> open;

  private @Nullable Stream<? extends List<?>> stream;
  private @Nullable Iterator<? extends List<?>> rest;

  ExtensionRows(
      ExtensionCall call,
      Supplier<? extends @Nullable Stream<? extends List<?>>> source,
      List<DeclaredType> types,
      Set<ExtensionRows> open) {
    this.call = call;
    this.source = source;
    this.types = types;
    this.open = open;
  }

  @Override
  protected boolean advance() {
    if (rest == null) {
      rest = start();
    }
    if (call.guarded(rest::hasNext)) {
      return emit(tuple(call.guarded(rest::next)));
    }
    call.run(this::closeStream);
    return false;
  }

  @Override
  public void close() {
    try {
      closeStream();
    } catch (Throwable ignored) {
      // The query has its rows or its own failure, and other resources still wait to be released.
    }
  }

  private Iterator<? extends List<?>> start() {
    Stream<? extends List<?>> rows = call.guarded(source);
    if (rows == null) {
      throw call.failure("it gave null, and not rows");
    }
    stream = rows;
    open.add(this);
    return call.guarded(rows::iterator);
  }

  private void closeStream() {
    if (open.remove(this) && stream != null) {
      stream.close();
    }
  }

  private Object[] tuple(@Nullable List<?> row) {
    if (row == null) {
      throw call.failure("it gave null, and not a row");
    }
    Object[] values = call.guarded(() -> row.toArray(new Object[0]));
    if (values.length != types.size()) {
      throw call.failure(
          "it gave a row of "
              + Amounts.count(values.length, "value", "values")
              + ", where it declares "
              + Amounts.count(types.size(), "column", "columns"));
    }
    Arrays.setAll(values, i -> call.result(values[i], types.get(i)));
    return values;
  }
}
