package dev.heapql.store;

import dev.heapql.work.Parallel;

/**
 * A list of values for each key, as compressed sparse rows: those of a key are at the positions
 * from its {@link #start} up to its {@link #end}.
 *
 * <p>They are filled by a stable counting sort: {@link #count} each key's values, {@link
 * #placeKeys}, {@link #allocate}, and {@link #add} each value. Threads may do so at once for
 * different ranges of keys, which is what a {@link CountingSort} arranges.
 */
public final class SparseRows {
  /** By key, one element later: first its count, then its cursor, and so at last its end. */
  private final IntColumn ends;

  private IntColumn values;

  /** For the keys from 0 up to, but without, {@code keys}. */
  public SparseRows(int keys, Scratch scratch) {
    this.ends = scratch.ints(keys + 1);
    this.values = scratch.ints(0);
  }

  public void count(int key) {
    ends.getAndAdd(key + 1, 1);
  }

  /** Gives a range of keys the positions counted for them, from one on, and returns the next. */
  public int placeKeys(int fromKey, int toKey, int position) {
    int next = position;
    for (int key = fromKey; key < toKey; key++) {
      int count = ends.get(key + 1);
      ends.set(key + 1, next);
      next += count;
    }
    return next;
  }

  /** Makes room for all values. */
  public void allocate(int count, Scratch scratch) {
    values = scratch.ints(count);
  }

  public void add(int key, int value) {
    values.set(ends.getAndAdd(key + 1, 1), value);
  }

  public int start(int key) {
    return ends.get(key);
  }

  public int end(int key) {
    return ends.get(key + 1);
  }

  public int value(int position) {
    return values.get(position);
  }

  /** Replaces each value with what a table has for it. */
  public void renumberValues(IntColumn table) {
    Parallel.forBlocks(
        values.length(),
        (from, to) -> {
          for (int position = from; position < to; position++) {
            values.set(position, table.get(values.get(position)));
          }
        });
  }

  /** Stores the rows as two packed columns: the start of each key and one more, and the values. */
  public void write(StageWriter stage, String startsName, String valuesName) {
    stage.pack(startsName, ends.length(), ends::copyTo);
    stage.pack(valuesName, values.length(), values::copyTo);
  }
}
