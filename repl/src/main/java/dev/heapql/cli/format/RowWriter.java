package dev.heapql.cli.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one result as they come. */
public interface RowWriter {
  /** Takes one value for each column, of the types that {@link dev.heapql.Row#get(int)} gives. */
  void write(List<@Nullable Object> row);

  /** Writes whatever was buffered, and whatever closes the result. */
  void finish();
}
