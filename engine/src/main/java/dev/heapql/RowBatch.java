package dev.heapql;

/**
 * Some consecutive rows of a {@link Result}, stored by column. A batch is immutable: any thread may
 * read it, and it stays valid after the next has been read.
 */
public interface RowBatch {
  /** The number of rows: at least one, and at most a few thousand. */
  int size();

  /** The values of a column, by its place in {@link Result#columns()}. */
  ColumnVector column(int column);

  /** A copy of one row, which does not keep the batch in memory. */
  Row row(int row);
}
