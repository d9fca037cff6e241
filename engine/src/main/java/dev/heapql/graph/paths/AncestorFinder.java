package dev.heapql.graph.paths;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;

/**
 * Climbs the paths of a forest to the nearest position that passes a test. Many paths along one
 * long chain share the climb. Thread-safe.
 */
public final class AncestorFinder {
  private static final int LANDMARK_SPACING = 32;

  private final PathForest forest;
  private final IntPredicate wanted;

  /** The answers for a scattered few positions, which cut long climbs short. */
  private final Map<Integer, Integer> landmarks = new ConcurrentHashMap<>();

  /** The test is given only positions that have a parent. */
  public AncestorFinder(PathForest forest, IntPredicate wanted) {
    this.forest = forest;
    this.wanted = wanted;
  }

  public boolean climbs(PathForest other) {
    return forest == other;
  }

  /** This position or the nearest before it that passes the test, or else the path's start. */
  public int from(int position) {
    IntArrayList passed = new IntArrayList();
    int at = position;
    for (int steps = 0; forest.parent(at) != PathForest.NONE && !wanted.test(at); steps++) {
      boolean landmark = steps > LANDMARK_SPACING && HashCommon.mix(at) % LANDMARK_SPACING == 0;
      Integer known = landmark ? landmarks.get(at) : null;
      if (landmark && known == null) {
        passed.add(at);
      }
      at = known != null ? known : forest.parent(at);
    }
    for (int i = 0; i < passed.size(); i++) {
      landmarks.put(passed.getInt(i), at);
    }
    return at;
  }
}
