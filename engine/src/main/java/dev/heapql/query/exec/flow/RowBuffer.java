package dev.heapql.query.exec.flow;

import dev.heapql.query.ir.Symbol;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gathers rows that come one at a time into batches. */
public final class RowBuffer {
  private final List<Symbol> symbols;
  private final List<List<@Nullable Object>> columns = new ArrayList<>();
  private int size;
  private @Nullable RuntimeException failure;

  public RowBuffer(List<Symbol> symbols) {
    this.symbols = symbols;
    symbols.forEach(symbol -> columns.add(new ArrayList<>()));
  }

  /**
   * Makes a batch of up to so many rows, or gives null if there are no more. If reading fails, the
   * rows before the failure come first.
   *
   * @param addNext adds one row, or tells that there is none
   */
  public @Nullable Batch fill(int most, BooleanSupplier addNext) {
    try {
      while (failure == null && size < most && addNext.getAsBoolean()) {
        Job.checkpoint((long) size << 4);
      }
    } catch (QueryError | InputError e) {
      failure = e;
    }
    if (size == 0 && failure != null) {
      throw failure;
    }
    return size == 0 ? null : take();
  }

  /** Adds a row of one column. Returns true, to stand in a condition. */
  public boolean add(@Nullable Object value) {
    columns.get(0).add(value);
    size++;
    return true;
  }

  /** Adds a row of a batch that has the same columns in the same order. */
  public boolean add(Batch batch, int row) {
    @Nullable Object[] values = batch.row(row);
    for (int i = 0; i < values.length; i++) {
      columns.get(i).add(values[i]);
    }
    size++;
    return true;
  }

  private Batch take() {
    List<Vector> vectors = new ArrayList<>(columns.size());
    for (List<@Nullable Object> column : columns) {
      vectors.add(Vector.of(column.toArray()));
      column.clear();
    }
    Batch batch = new Batch(symbols, vectors, size);
    size = 0;
    return batch;
  }
}
