package dev.heapql.model.trace;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Lazy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Memoizes a non-negative int for each position of a forest. The first few are kept in a map, so
 * that a small question does not pay for a column as long as the forest.
 *
 * <p>Threads may race. An entry can then be missed or lost, which only repeats a little work.
 */
final class PositionMemo {
  static final int ABSENT = -1;

  private static final int MOST_IN_MAP = 1 << 12;

  private final Map<Integer, Integer> sparse = new ConcurrentHashMap<>();
  private final Lazy<IntColumn> dense;

  PositionMemo(Store store, int positions) {
    this.dense = new Lazy<>(() -> newColumn(store, positions));
  }

  int get(int position) {
    return dense.isComputed()
        ? dense.get().get(position) - 1
        : sparse.getOrDefault(position, ABSENT);
  }

  void put(int position, int value) {
    if (dense.isComputed() || sparse.size() >= MOST_IN_MAP) {
      dense.get().set(position, value + 1);
    } else {
      sparse.put(position, value);
    }
  }

  private static IntColumn newColumn(Store store, int length) {
    try (Scratch scratch = store.scratch()) {
      IntColumn column = scratch.ints(length);
      scratch.detach();
      return column;
    }
  }
}
