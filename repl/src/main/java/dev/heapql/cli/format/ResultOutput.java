package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.ColumnVector;
import dev.heapql.Result;
import dev.heapql.RowBatch;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Writes all the rows of a result, a batch at a time. Where the format allows it, the query's
 * threads encode the batches.
 *
 * @param labels the values of the first columns, which are the same in every row
 * @param columns those of the labels, and then the result's own
 */
public record ResultOutput(
    Result result, Format format, List<String> labels, List<Column> columns) {
  public ResultOutput(Result result, Format format) {
    this(result, format, List.of(), result.columns());
  }

  /**
   * Returns the number of rows, and leaves the writer unfinished.
   *
   * @param open gives a writer for this format and these columns
   */
  public long writeTo(Supplier<RowWriter> open, Runnable throwIfStopped) {
    Optional<LineFormat> lines = format.asLines(columns);
    Iterator<OutputBatch> batches = result.mapBatches(batch -> prepare(batch, lines)).iterator();
    // Most errors come with the first row, and should not leave a header behind.
    boolean more = batches.hasNext();
    RowWriter writer = open.get();
    long rows = 0;
    for (; more; more = batches.hasNext()) {
      OutputBatch batch = batches.next();
      throwIfStopped.run();
      writer.write(batch, throwIfStopped);
      rows += batch.size;
    }
    return rows;
  }

  private OutputBatch prepare(RowBatch batch, Optional<LineFormat> lines) {
    ColumnVector[] vectors = new ColumnVector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] =
          i < labels.size() ? OutputBatch.constant(labels.get(i)) : batch.column(i - labels.size());
    }
    OutputBatch prepared = new OutputBatch(vectors, batch.size());
    lines.ifPresent(prepared::encode);
    return prepared;
  }
}
