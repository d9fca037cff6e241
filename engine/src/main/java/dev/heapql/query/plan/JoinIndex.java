package dev.heapql.query.plan;

import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds rows by key. A row may have several keys, and a search may ask for several. */
final class JoinIndex {
  private static final int END = -1;

  private final List<?> rows;
  private final KeySet keys = new KeySet();

  // Linked lists of entries: the newest by key, then for each entry its row and the one before.
  private final IntArrayList newest = new IntArrayList();
  private final IntArrayList rowOf = new IntArrayList();
  private final IntArrayList previous = new IntArrayList();

  JoinIndex(List<?> rows, int slot, Condition.Side side) {
    this.rows = rows;
    Frame frame = Frame.EMPTY.copy(slot + 1);
    // Backwards, so that each list comes out in the order of the rows.
    for (int row = rows.size() - 1; row >= 0; row--) {
      frame.set(slot, rows.get(row));
      for (Object key : side.keys().apply(frame)) {
        add(key, row);
      }
    }
  }

  private void add(Object key, int row) {
    Memory.check(rowOf.size());
    int number = keys.numberFor(key);
    if (number == newest.size()) {
      newest.add(END);
    }
    int entry = newest.getInt(number);
    if (entry == END || rowOf.getInt(entry) != row) {
      previous.add(newest.set(number, rowOf.size()));
      rowOf.add(row);
    }
  }

  /**
   * The rows that have any of the keys, each once. They come one at a time, so that an {@code
   * exists} pays for only the first.
   */
  Iterable<Object> find(Iterable<?> wanted) {
    return () -> new Matches(wanted.iterator());
  }

  int size() {
    return rowOf.size();
  }

  private final class Matches extends Cursor<Object> {
    private final Iterator<?> wanted;
    private int entry = END;

    /** The rows given so far. A search for one key, as most are, needs none. */
    private @Nullable IntSet seen;

    Matches(Iterator<?> wanted) {
      this.wanted = wanted;
    }

    @Override
    protected boolean advance() {
      while (entry != END || takeNextKey()) {
        int row = rowOf.getInt(entry);
        entry = previous.getInt(entry);
        if (seen == null || seen.add(row)) {
          return give(rows.get(row));
        }
      }
      return false;
    }

    /** Moves to the next key that has rows, if there is one. */
    private boolean takeNextKey() {
      for (int tried = 1; wanted.hasNext(); tried++) {
        Job.checkpoint(tried);
        int number = keys.find(wanted.next());
        if (number != KeySet.ABSENT) {
          entry = newest.getInt(number);
          if (seen == null && wanted.hasNext()) {
            seen = new IntOpenHashSet();
          }
          return true;
        }
      }
      return false;
    }
  }
}
