package dev.heapql.query.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Iterator;
import java.util.List;

/** Finds rows by key. A row may have several keys, and a search may ask for several. */
final class JoinIndex {
  private static final int END = -1;

  private final List<?> rows;

  // Linked lists of entries: the newest for each key, then for each entry its row and the one
  // before.
  private final Object2IntOpenHashMap<Object> newest = new Object2IntOpenHashMap<>();
  private final IntArrayList rowOf = new IntArrayList();
  private final IntArrayList previous = new IntArrayList();

  JoinIndex(List<?> rows, int slot, Condition.Side side) {
    this.rows = rows;
    newest.defaultReturnValue(END);
    Frame frame = Frame.EMPTY.copy(slot + 1);
    // Backwards, so that each list comes out in the order of the rows.
    for (int row = rows.size() - 1; row >= 0; row--) {
      frame.set(slot, rows.get(row));
      for (Object key : side.keys().apply(frame)) {
        Memory.check(rowOf.size());
        previous.add(newest.put(key, rowOf.size()));
        rowOf.add(row);
      }
    }
  }

  /**
   * The rows that have any of the keys, each once. They come one at a time, so that an {@code
   * exists} pays for only the first.
   */
  Iterable<Object> find(Iterable<?> keys) {
    Iterable<Integer> found = Rows.flatMap(keys, (Object key) -> () -> entries(newest.getInt(key)));
    return () -> {
      IntOpenHashSet seen = new IntOpenHashSet(2);
      return Rows.<Integer, Object>map(
              Rows.<Integer>filter(found, row -> seen.add(row.intValue())),
              (Integer row) -> rows.get(row))
          .iterator();
    };
  }

  int size() {
    return rowOf.size();
  }

  private Iterator<Integer> entries(int first) {
    return new Cursor<>() {
      private int entry = first;

      @Override
      protected boolean advance() {
        if (entry == END) {
          return false;
        }
        int row = rowOf.getInt(entry);
        entry = previous.getInt(entry);
        return give(row);
      }
    };
  }
}
