package dev.heapql;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parsed statements. Immutable: each {@code with} gives a new query, and any thread may run it. */
public interface Query {
  /** Gives the parameter {@code $name} any value that {@link Session#set} takes. */
  default Query with(String name, @Nullable Object value) {
    return with(Collections.singletonMap(name, value));
  }

  /** Gives values to several parameters. */
  Query with(Map<String, ?> parameters);

  /** Lets another thread stop this query, and any stage of the index that it is building. */
  Query with(Cancellation cancellation);

  /** Each statement alone, with this query's parameters. Errors keep their place in the text. */
  List<Query> statements();

  /** The text of the statements. */
  String text();

  /** The line on which the first statement starts, from 1. */
  int line();

  /**
   * Runs the statements in order. Rows are computed as they are read.
   *
   * @return the result of the last statement, or of the first assertion that fails
   */
  Result run();
}
