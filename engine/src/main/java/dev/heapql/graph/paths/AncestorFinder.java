package dev.heapql.graph.paths;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;

/**
 * Finds the nearest ancestor in a path forest that passes a test. Memoization lets many paths along
 * one long chain share the work. Thread-safe.
 */
public final class AncestorFinder {
  private static final int MEMO_SPACING = 32;

  private final PathForest forest;
  private final IntPredicate wanted;

  /** The answers for a sample of positions, chosen by hash, which shortcut long walks. */
  private final Map<Integer, Integer> memo = new ConcurrentHashMap<>();

  /** The test is given only positions that have a parent. */
  public AncestorFinder(PathForest forest, IntPredicate wanted) {
    this.forest = forest;
    this.wanted = wanted;
  }

  public boolean isFor(PathForest other) {
    return forest == other;
  }

  /** This position or the nearest before it that passes the test, or else the path's start. */
  public int from(int position) {
    IntArrayList passed = new IntArrayList();
    int at = position;
    for (int steps = 0; forest.parent(at) != PathForest.NONE && !wanted.test(at); steps++) {
      boolean memoized = steps > MEMO_SPACING && HashCommon.mix(at) % MEMO_SPACING == 0;
      Integer known = memoized ? memo.get(at) : null;
      if (memoized && known == null) {
        passed.add(at);
      }
      at = known != null ? known : forest.parent(at);
    }
    for (int i = 0; i < passed.size(); i++) {
      memo.put(passed.getInt(i), at);
    }
    return at;
  }
}
