package dev.heapql.graph.dominators;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds each node's semidominator: the first step of Semi-NCA (Georgiadis, 2005). */
final class Semidominators {
  /** So many nodes have their predecessors prefetched together, which overlaps the cache misses. */
  private static final int BATCH = 256;

  private static final int SOURCES_AHEAD = 64;

  /**
   * A node with more predecessors than this, such as a class, has them evaluated on all threads.
   */
  private static final int MOST_SOURCES_ALONE = Parallel.BLOCK;

  private final MergePredecessors predecessors;
  private final IntColumn nodes;
  private final IntColumn parents;

  private final LinkEvalForest forest;
  private final int[] mergeRanks = new int[BATCH];
  private final int[] firstSources = new int[BATCH];
  private final int[] endSources = new int[BATCH];
  private final int[] ahead = new int[BATCH * SOURCES_AHEAD];

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /** The columns are by rank, and the predecessors must be ranks too. */
  Semidominators(
      MergePredecessors predecessors, IntColumn nodes, IntColumn parents, LinkEvalForest forest) {
    this.predecessors = predecessors;
    this.nodes = nodes;
    this.parents = parents;
    this.forest = forest;
  }

  /**
   * Pushes, from the last rank down, a pair of each rank and its semidominator, unless that is its
   * parent.
   */
  void find(int count, LongStack semis) {
    for (int high = count - 1; high > 0; high -= BATCH) {
      Job.progress(count - 1L - high, count);
      int mergeCount = startBatch(Math.max(1, high - BATCH + 1), high);
      prefetch(mergeCount);
      finishBatch(mergeCount, semis);
    }
  }

  private void finishBatch(int mergeCount, LongStack semis) {
    for (int i = 0; i < mergeCount; i++) {
      int rank = mergeRanks[i];
      int parent = parents.get(rank);
      int semi = ofMergeNode(rank, parent, firstSources[i], endSources[i]);
      if (semi != parent) {
        semis.push(LongColumn.pair(rank, semi));
        forest.link(rank, parent, semi);
      }
    }
  }

  /**
   * Links the ranks that are not merge nodes to their parents, and lists those that are. Returns
   * how many.
   */
  private int startBatch(int low, int high) {
    int mergeCount = 0;
    for (int rank = high; rank >= low; rank--) {
      int parent = parents.get(rank);
      forest.link(rank, parent, parent);
      mergeRanks[mergeCount] = rank;
      mergeCount += predecessors.countOf(nodes.get(rank));
    }
    return mergeCount;
  }

  private void prefetch(int mergeCount) {
    for (int i = 0; i < mergeCount; i++) {
      int index = predecessors.indexOf(nodes.get(mergeRanks[i]));
      firstSources[i] = predecessors.firstSource(index);
      endSources[i] = predecessors.endSource(index);
    }
    for (int i = 0; i < mergeCount; i++) {
      prefetched += predecessors.source(firstSources[i]);
    }
    int gathered = 0;
    for (int i = 0; i < mergeCount; i++) {
      int end = firstSources[i] + Math.min(SOURCES_AHEAD, endSources[i] - firstSources[i]);
      for (int position = firstSources[i]; position < end; position++) {
        ahead[gathered++] = predecessors.source(position);
      }
    }
    forest.prefetch(ahead, gathered);
  }

  private int ofMergeNode(int rank, int parent, int firstSource, int endSource) {
    int rest = firstSource + Math.min(SOURCES_AHEAD, endSource - firstSource);
    int semi = Math.min(parent, leastThrough(firstSource, rest, rank));
    if (endSource - rest <= MOST_SOURCES_ALONE || semi == 0) {
      return lower(semi, rest, endSource, rank, ahead);
    }
    AtomicInteger least = new AtomicInteger(semi);
    Parallel.forBlocks(
        endSource - rest,
        (from, to) -> {
          int found = lower(least.get(), rest + from, rest + to, rank, new int[BATCH]);
          least.accumulateAndGet(found, Math::min);
        });
    return least.get();
  }

  /** Lowers a bound on a rank's semidominator by predecessors that are yet to be prefetched. */
  private int lower(int bound, int fromPosition, int toPosition, int rank, int[] room) {
    int semi = bound;
    int position = fromPosition;
    while (position < toPosition && semi != 0) {
      int count = Math.min(BATCH, toPosition - position);
      for (int i = 0; i < count; i++) {
        room[i] = predecessors.source(position + i);
      }
      forest.prefetch(room, count);
      semi = Math.min(semi, leastThrough(position, position + count, rank));
      position += count;
    }
    return semi;
  }

  private int leastThrough(int fromPosition, int toPosition, int rank) {
    int least = rank;
    for (int position = fromPosition; position < toPosition; position++) {
      int source = predecessors.source(position);
      // The super-root leads to no merge node, so rank 0 is that of a source that it does not
      // reach.
      least = source == 0 ? least : Math.min(least, forest.eval(source, rank));
    }
    return least;
  }
}
