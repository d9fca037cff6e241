package dev.heapql.query.exec.flow;

import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.ColumnStore;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.List;

/** Rows that an operator keeps. One thread appends them, and then any number may read. */
public final class RowStore {
  private final List<Symbol> symbols;
  private final List<ColumnStore> columns = new ArrayList<>();
  private int size;

  public RowStore(List<Symbol> symbols, Arena arena) {
    this.symbols = symbols;
    symbols.forEach(symbol -> columns.add(new ColumnStore(arena)));
  }

  public int size() {
    return size;
  }

  public ColumnStore column(Symbol symbol) {
    return columns.get(symbols.indexOf(symbol));
  }

  /** Appends batches that have at least its columns. Threads take a column each. */
  public void append(List<Batch> batches) {
    long rows = 0;
    for (Batch batch : batches) {
      rows += batch.size();
    }
    size = MemoryLimits.rowCount(size + rows);
    if (rows > Morsels.USUAL_ROWS) {
      Parallel.forEach(columns.size(), column -> append(batches, column));
    } else {
      for (int column = 0; column < columns.size(); column++) {
        append(batches, column);
      }
    }
  }

  public Batch gather(int[] rows) {
    List<Vector> vectors = new ArrayList<>(columns.size());
    for (ColumnStore column : columns) {
      vectors.add(column.gather(rows));
    }
    return new Batch(symbols, vectors, rows.length);
  }

  public Batch slice(int from, int to) {
    return gather(RowNumbers.range(from, to));
  }

  /** The same rows, with fewer columns to read. */
  public Batch gather(int[] rows, List<Symbol> wanted) {
    return new Batch(
        wanted, wanted.stream().map(each -> column(each).gather(rows)).toList(), rows.length);
  }

  public void release() {
    columns.forEach(ColumnStore::release);
  }

  private void append(List<Batch> batches, int column) {
    for (Batch batch : batches) {
      if (batch.size() > 0) {
        Job.checkpoint();
        columns.get(column).append(batch.column(symbols.get(column)));
      }
    }
  }
}
