package dev.heapql.benchmarks;

import dev.heapql.Column;
import dev.heapql.ColumnVector;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.RowBatch;
import dev.heapql.benchmarks.LibraryRun.Answer;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Programs that read every cell of a result which is too long to keep. Their answer is one row: for
 * each column, the sum of its numbers or of the lengths of its texts. They take what {@link
 * LibraryRun} does.
 */
final class ColumnTotals {
  private ColumnTotals() {}

  /** Reads a row at a time. */
  static final class ByRow {
    private ByRow() {}

    public static void main(String[] arguments) {
      LibraryRun.time(arguments, (heap, query) -> totals(heap.query(query)));
    }

    private static Answer totals(Result result) {
      long[] totals = new long[result.columns().size()];
      for (Row row : result) {
        for (int column = 0; column < totals.length; column++) {
          totals[column] += amount(row.get(column));
        }
      }
      return answer(result.columns(), totals);
    }
  }

  /** Reads a batch at a time. */
  static final class ByBatch {
    private ByBatch() {}

    public static void main(String[] arguments) {
      LibraryRun.time(arguments, (heap, query) -> totals(heap.query(query)));
    }

    private static Answer totals(Result result) {
      long[] totals = new long[result.columns().size()];
      for (RowBatch batch : result.batches()) {
        for (int column = 0; column < totals.length; column++) {
          totals[column] += total(batch.column(column), batch.size());
        }
      }
      return answer(result.columns(), totals);
    }

    private static long total(ColumnVector values, int size) {
      long total = 0;
      for (int row = 0; row < size; row++) {
        total += values.isLong(row) ? values.getLong(row) : amount(values.get(row));
      }
      return total;
    }
  }

  private static long amount(@Nullable Object value) {
    if (value instanceof Long number) {
      return number;
    }
    return value instanceof String text ? text.length() : 0;
  }

  private static Answer answer(List<Column> columns, long[] totals) {
    return new Answer(columns, Collections.singletonList(LongStream.of(totals).boxed().toArray()));
  }
}
