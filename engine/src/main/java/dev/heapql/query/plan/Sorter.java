package dev.heapql.query.plan;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts frames, keeping only as many as a limit needs. Ties keep their order; nulls come last. */
public final class Sorter {
  private static final int LEAST_BATCH = 1024;

  private final Scalar[] keys;
  private final boolean[] descending;
  private final Values values;
  private final long limit;

  /** What to sort by. */
  public record Key(Scalar value, boolean descending) {}

  public Sorter(List<Key> keys, long limit, Values values) {
    this.keys = keys.stream().map(Key::value).toArray(Scalar[]::new);
    this.descending = new boolean[keys.size()];
    for (int i = 0; i < descending.length; i++) {
      descending[i] = keys.get(i).descending();
    }
    this.limit = Math.max(1, limit);
    this.values = values;
  }

  public List<Frame> sort(List<Iterable<Frame>> parts) {
    List<Iterable<Frame>> stretches = Projection.stretches(parts);
    List<Table> tables = Parallel.map(stretches.size(), i -> best(stretches.get(i)));
    Table all = new Table();
    for (int i = 0; i < tables.size(); i++) {
      // Taken out of the list, so that each table's memory is free before the next is copied.
      Table table = tables.set(i, all);
      all.addRows(table, IntStream.range(0, table.size()).toArray());
    }
    int[] order = all.order();
    return Rows.view(order.length, i -> all.frames.get(order[i]));
  }

  /** Gathers rows that beat the worst one kept, and thins them out whenever they have doubled. */
  private Table best(Iterable<Frame> frames) {
    Table kept = new Table();
    @Nullable Object[] candidate = new Object[keys.length];
    @Nullable Object @Nullable [] worst = null;
    for (Frame frame : frames) {
      for (int i = 0; i < keys.length; i++) {
        candidate[i] = values.plain(keys[i].in(frame));
      }
      if (worst == null || compare(candidate, worst) < 0) {
        kept.add(candidate, frame);
        if (kept.size() / 2 > Math.max(limit, LEAST_BATCH)) {
          kept = kept.sorted();
          worst = kept.keysOf(kept.size() - 1);
        }
      }
    }
    // Sorting by comparisons is dear, so each thread does its share, and leaves only the merging.
    return kept.isNumeric() ? kept : kept.sorted();
  }

  private int compare(@Nullable Object[] a, @Nullable Object[] b) {
    int order = 0;
    for (int key = 0; key < keys.length && order == 0; key++) {
      order = compare(key, a[key], b[key]);
    }
    return order;
  }

  private int compare(int key, @Nullable Object x, @Nullable Object y) {
    if (x == null || y == null) {
      return Boolean.compare(x == null, y == null);
    }
    return descending[key] ? Values.compare(y, x) : Values.compare(x, y);
  }

  /** Frames, and the values of their keys. */
  private final class Table {
    private final FrameList frames = new FrameList();
    private final ValueList[] columns = new ValueList[keys.length];
    private long comparisons;

    Table() {
      Arrays.setAll(columns, key -> new ValueList());
    }

    int size() {
      return frames.size();
    }

    void add(@Nullable Object[] keyValues, Frame frame) {
      for (int key = 0; key < columns.length; key++) {
        columns[key].add(keyValues[key]);
      }
      frames.add(frame);
    }

    void addRows(Table other, int[] rows) {
      for (int row : rows) {
        add(other.keysOf(row), other.frames.get(row));
      }
    }

    @Nullable Object[] keysOf(int row) {
      @Nullable Object[] keyValues = new Object[columns.length];
      for (int key = 0; key < columns.length; key++) {
        keyValues[key] = columns[key].get(row);
      }
      return keyValues;
    }

    boolean isNumeric() {
      return Arrays.stream(columns).allMatch(ValueList::isNumeric);
    }

    Table sorted() {
      Table sorted = new Table();
      sorted.addRows(this, order());
      return sorted;
    }

    /** The rows that are within the limit, in order. */
    int[] order() {
      int[] rows = IntStream.range(0, size()).toArray();
      if (isNumeric() && size() > LEAST_BATCH) {
        for (int key = columns.length - 1; key >= 0; key--) {
          ValueList column = columns[key];
          long flip = descending[key] ? -1 : 0;
          rows = RadixSort.sorted(rows, row -> column.number(row) ^ flip);
        }
      } else {
        IntArrays.mergeSort(rows, this::compareRows);
      }
      return limit < rows.length ? Arrays.copyOf(rows, (int) limit) : rows;
    }

    private int compareRows(int a, int b) {
      Job.checkpoint(++comparisons);
      int order = 0;
      for (int key = 0; key < columns.length && order == 0; key++) {
        order = compare(key, columns[key].get(a), columns[key].get(b));
      }
      return order;
    }
  }
}
