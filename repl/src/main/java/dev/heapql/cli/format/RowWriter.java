package dev.heapql.cli.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one result as they come. */
public interface RowWriter {
  /** Takes one value for each column, of the types that {@link dev.heapql.Row#get(int)} gives. */
  void write(List<@Nullable Object> row);

  /** Takes several rows. One may be slow to write, so the check runs before each. */
  default void write(OutputBatch batch, Runnable throwIfStopped) {
    for (int row = 0; row < batch.size; row++) {
      throwIfStopped.run();
      write(batch.row(row));
    }
  }

  /** Writes whatever was buffered, and whatever closes the result. */
  void finish();
}
