package dev.heapql.graph.dominators;

import dev.heapql.store.LongColumn;

/**
 * The link-eval forest of Lengauer and Tarjan, over ranks. Threads may evaluate at once: an entry
 * is written whole, and is true whichever of them wins.
 */
final class LinkEvalForest {
  /**
   * For a linked rank: an ancestor, and the least semidominator on the way up to, but without, it.
   */
  private final LongColumn entries;

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  LinkEvalForest(LongColumn entries) {
    this.entries = entries;
  }

  void link(int rank, int parent, int semidominator) {
    entries.set(rank, LongColumn.pair(parent, semidominator));
  }

  /**
   * The least among a rank itself and the semidominators of those of it and its ancestors that come
   * after {@code current}. It halves the path as it goes.
   */
  int eval(int start, int current) {
    int least = start;
    int rank = start;
    while (rank > current) {
      long entry = entries.get(rank);
      if (LongColumn.high(entry) > current) {
        entry = skipAncestor(entry);
        entries.set(rank, entry);
      }
      least = Math.min(least, LongColumn.low(entry));
      rank = LongColumn.high(entry);
    }
    return least;
  }

  private long skipAncestor(long entry) {
    long above = entries.get(LongColumn.high(entry));
    int least = Math.min(LongColumn.low(entry), LongColumn.low(above));
    return LongColumn.pair(LongColumn.high(above), least);
  }

  /**
   * Prefetches the entries of the first so many ranks, and then of their ancestors. It uses them
   * up.
   */
  void prefetch(int[] ranks, int count) {
    for (int i = 0; i < count; i++) {
      ranks[i] = LongColumn.high(entries.get(ranks[i]));
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += entries.get(ranks[i]);
    }
    prefetched = sum;
  }
}
