package dev.heapql.graph.dominators;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.work.Parallel;

/**
 * The second step of Semi-NCA: a node's dominator is its parent's nearest dominator that is not
 * below its semidominator.
 *
 * <p>Walking up one level at a time is quadratic on ladder graphs, so each node has a skew-binary
 * jump pointer (Myers, 1983), which makes the search logarithmic.
 */
final class NearestAncestors {
  /** By rank: the parent in the search tree, until it is replaced by the dominator. */
  private final IntColumn dominators;

  /** By rank, once its dominator is final: one of its dominators, and the levels up to that. */
  private final LongColumn jumps;

  private final LongStack semidominators;

  /** Takes what {@link Semidominators#find} pushed. */
  NearestAncestors(IntColumn parents, LongColumn jumps, LongStack semidominators) {
    this.dominators = parents;
    this.jumps = jumps;
    this.semidominators = semidominators;
  }

  /** Replaces the parent of each of so many ranks by its dominator. */
  void find(int count) {
    jumps.set(0, LongColumn.pair(0, 0));
    Parallel.sequentially(count - 1, (from, to) -> find(from + 1, to + 1));
  }

  private void find(int from, int to) {
    for (int rank = from; rank < to; rank++) {
      int dominator = dominators.get(rank);
      if (!semidominators.isEmpty() && LongColumn.high(semidominators.peek()) == rank) {
        dominator = nearestUpTo(dominator, LongColumn.low(semidominators.pop()));
        dominators.set(rank, dominator);
      }
      jumps.set(rank, jumpFromChildOf(dominator));
    }
  }

  private int nearestUpTo(int parent, int semi) {
    int dominator = semi == 0 ? 0 : parent;
    while (dominator > semi) {
      int jump = LongColumn.high(jumps.get(dominator));
      dominator = jump >= semi ? jump : dominators.get(dominator);
    }
    return dominator;
  }

  private long jumpFromChildOf(int parent) {
    long first = jumps.get(parent);
    long second = jumps.get(LongColumn.high(first));
    boolean sameLength = parent != 0 && LongColumn.low(first) == LongColumn.low(second);
    return sameLength
        ? LongColumn.pair(LongColumn.high(second), 2 * LongColumn.low(first) + 1)
        : LongColumn.pair(parent, 1);
  }
}
