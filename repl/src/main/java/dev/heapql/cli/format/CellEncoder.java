package dev.heapql.cli.format;

import dev.heapql.Column;
import org.jspecify.annotations.Nullable;

/** Writes single values in a format's syntax, to one output. */
interface CellEncoder {
  void writeLong(long number, Column.Type type);

  /**
   * Takes any value that {@link dev.heapql.Row#get(int)} gives. A whole number is slower this way.
   */
  void writeValue(@Nullable Object value, Column.Type type);
}
