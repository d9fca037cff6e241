package dev.heapql;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A batch of the engine's values, which become the API's as they are asked for. */
final class ResultBatch implements RowBatch {
  private final List<Column> columns;

  /** It has one more vector than there are columns: what each row stands for. */
  private final Batch batch;

  private final OpenSession session;
  private final Job job;

  ResultBatch(List<Column> columns, Batch batch, OpenSession session, Job job) {
    this.columns = columns;
    this.batch = batch;
    this.session = session;
    this.job = job;
  }

  @Override
  public int size() {
    return batch.size();
  }

  @Override
  public ColumnVector column(int column) {
    ResultRow.requireColumn(column, columns);
    return new ResultVector(batch.columns().get(column));
  }

  @Override
  public Row row(int row) {
    return new ResultRow(columns, batch.row(Objects.checkIndex(row, size())), session, job);
  }

  /** One class for all kinds of vector, so that the JIT can inline it into a reader's loop. */
  private final class ResultVector implements ColumnVector {
    private final Vector vector;
    private final int size;

    ResultVector(Vector vector) {
      this.vector = vector;
      this.size = vector.size();
    }

    @Override
    public @Nullable Object get(int row) {
      return session.toApi(vector.get(Objects.checkIndex(row, size)), job);
    }

    @Override
    public boolean isNull(int row) {
      return vector.isNull(Objects.checkIndex(row, size));
    }

    @Override
    public boolean isLong(int row) {
      if (vector instanceof LongVector) {
        return !isNull(row);
      }
      Object value = vector.get(Objects.checkIndex(row, size));
      return value instanceof Number
          && !(value instanceof BigDecimal)
          && Values.fromJava(value) instanceof Long;
    }

    @Override
    public long getLong(int row) {
      return vector instanceof LongVector numbers && !isNull(row)
          ? numbers.values()[row]
          : ColumnVector.super.getLong(row);
    }
  }
}
