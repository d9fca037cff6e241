package dev.heapql.query.exec.flow;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.Symbol;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Some rows, as a vector for each column. Immutable. */
public final class Batch {
  /** What sources aim for: enough to spread the cost of a call, and few enough to stay in cache. */
  public static final int USUAL_ROWS = 1 << 12;

  public static final Batch ONE_ROW = new Batch(List.of(), List.of(), 1);

  private final List<Symbol> symbols;
  private final List<Vector> columns;
  private final int size;

  public Batch(List<Symbol> symbols, List<Vector> columns, int size) {
    this.symbols = symbols;
    this.columns = columns;
    this.size = size;
  }

  public static Batch of(Symbol symbol, Vector column) {
    return new Batch(List.of(symbol), List.of(column), column.size());
  }

  /** The rows of some batches, each as an array. */
  public static Iterable<Object[]> rowsOf(Iterable<Batch> batches) {
    return Rows.<Batch, Object[]>flatMap(batches, batch -> Rows.view(batch.size(), batch::row));
  }

  public int size() {
    return size;
  }

  public List<Vector> columns() {
    return columns;
  }

  /** The values of one row, in a new array. */
  public @Nullable Object[] row(int row) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i).get(row);
    }
    return values;
  }

  public @Nullable Vector find(Symbol symbol) {
    int index = symbols.indexOf(symbol);
    return index < 0 ? null : columns.get(index);
  }

  public Vector column(Symbol symbol) {
    return requireNonNull(find(symbol), symbol::toString);
  }

  /** Those of some columns that it has, in their order. */
  public Batch only(Collection<Symbol> wanted) {
    List<Symbol> keptSymbols = new ArrayList<>(wanted.size());
    List<Vector> keptColumns = new ArrayList<>(wanted.size());
    for (Symbol symbol : wanted) {
      Vector column = find(symbol);
      if (column != null) {
        keptSymbols.add(symbol);
        keptColumns.add(column);
      }
    }
    return new Batch(keptSymbols, keptColumns, size);
  }

  /** The columns of both, which have the same number of rows. */
  public Batch beside(Batch other) {
    List<Symbol> allSymbols = new ArrayList<>(symbols);
    List<Vector> allColumns = new ArrayList<>(columns);
    allSymbols.addAll(other.symbols);
    allColumns.addAll(other.columns);
    return new Batch(allSymbols, allColumns, size);
  }

  /** Some rows, in any order. {@link Vector#NO_ROW} gives a row of nulls. */
  public Batch gather(int[] rows) {
    return map(column -> column.gather(rows), rows.length);
  }

  /** Some rows, in ascending order and each once. */
  public Batch select(int[] rows) {
    return rows.length == size ? this : gather(rows);
  }

  /** The rows for which a test held. */
  public Batch where(BooleanVector test) {
    if (test.count() == size) {
      return this;
    }
    // A single column needs no list of the rows.
    return columns.size() <= 1
        ? map(column -> column.where(test), test.count())
        : gather(test.rowsThatAre(true));
  }

  public Batch slice(int from, int to) {
    return to - from == size ? this : gather(RowNumbers.range(from, to));
  }

  public Batch materialized() {
    return map(Vector::materialized, size);
  }

  /** How many of the first rows can be held at once. */
  public int rowsThatFit() {
    int rows = size;
    for (Vector column : columns) {
      rows = Math.min(rows, column.rowsThatFit());
    }
    return rows;
  }

  /** Its rows, and for long texts as many more as would take their room. */
  int weight() {
    long weight = size;
    for (Vector column : columns) {
      weight += column.weightOfTexts();
    }
    return (int) Math.min(Integer.MAX_VALUE, weight);
  }

  private Batch map(UnaryOperator<Vector> function, int newSize) {
    List<Vector> mapped = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      mapped.add(function.apply(column));
    }
    return new Batch(symbols, mapped, newSize);
  }
}
