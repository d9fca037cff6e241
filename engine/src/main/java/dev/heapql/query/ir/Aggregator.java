package dev.heapql.query.ir;

import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;

/**
 * One aggregate, for all groups of one run. Workers {@link #reduce} each batch on its own, and the
 * partial results are then merged in the order of the batches.
 */
public interface Aggregator {
  /** Sums up the values of one batch for each of its groups. It changes nothing that is shared. */
  Partial reduce(Vector values, RowGroups groups);

  /** The results of some groups, once all is merged. Any number of threads may ask at once. */
  Vector results(int from, int to);

  /** Whether the result depends on the order in which the values of a group come. */
  default boolean needsRowOrder() {
    return false;
  }

  /** Whether a partial result may be as large as its batch. */
  default boolean keepsValues() {
    return false;
  }

  /** Whether the result of a single group may be worth a thread. */
  default boolean hasExpensiveResults() {
    return false;
  }

  /** What one batch adds. */
  interface Partial {
    /**
     * Merges it.
     *
     * @param groupNumbers for each group of the batch, its number among all
     * @param groupCount the number of all groups so far
     */
    void mergeInto(int[] groupNumbers, int groupCount);
  }
}
