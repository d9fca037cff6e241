package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/** Finds each node's semidominator: the first step of Semi-NCA (Georgiadis, 2005). */
final class Semidominators {
  /** So many nodes have their sources fetched together, which overlaps the cache misses. */
  private static final int BATCH = 256;

  private final Joins joins;
  private final IntColumn nodes;
  private final IntColumn parents;

  /** For a finished rank: an ancestor, and the least semidominator on the way up to it. */
  private final LongColumn forest;

  private final LongStack climbed;
  private final int[] joinRanks = new int[BATCH];
  private final int[] firstSources = new int[BATCH];
  private final int[] endSources = new int[BATCH];

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /** The columns are by rank, and the joins' sources must be ranks too. */
  Semidominators(
      Joins joins, IntColumn nodes, IntColumn parents, LongColumn forest, Scratch scratch) {
    this.joins = joins;
    this.nodes = nodes;
    this.parents = parents;
    this.forest = forest;
    this.climbed = scratch.stack(nodes.length());
  }

  /**
   * Pushes, from the last rank down, a pair of each rank and its semidominator, unless that is its
   * parent.
   */
  void find(int count, LongStack semis) {
    for (int high = count - 1; high > 0; high -= BATCH) {
      Job.progress(count - 1L - high, count);
      int joinCount = startBatch(Math.max(1, high - BATCH + 1), high);
      fetch(joinCount);
      finishBatch(joinCount, semis);
    }
  }

  private void finishBatch(int joinCount, LongStack semis) {
    for (int i = 0; i < joinCount; i++) {
      int rank = joinRanks[i];
      int parent = parents.get(rank);
      int semi = ofJoin(rank, parent, firstSources[i], endSources[i]);
      if (semi != parent) {
        semis.push(LongColumn.pair(rank, semi));
        forest.set(rank, LongColumn.pair(parent, semi));
      }
    }
  }

  /** Settles the ranks that are not joins, and lists those that are. Returns how many. */
  private int startBatch(int low, int high) {
    int joinCount = 0;
    for (int rank = high; rank >= low; rank--) {
      int parent = parents.get(rank);
      forest.set(rank, LongColumn.pair(parent, parent));
      joinRanks[joinCount] = rank;
      joinCount += joins.isJoin(nodes.get(rank)) ? 1 : 0;
    }
    return joinCount;
  }

  private void fetch(int joinCount) {
    for (int i = 0; i < joinCount; i++) {
      int index = joins.indexOf(nodes.get(joinRanks[i]));
      firstSources[i] = joins.firstSource(index);
      endSources[i] = joins.endSource(index);
    }
    long sum = 0;
    for (int i = 0; i < joinCount; i++) {
      sum +=
          forest.get(joins.source(firstSources[i])) + forest.get(joins.source(endSources[i] - 1));
    }
    prefetched = sum;
  }

  private int ofJoin(int rank, int parent, int firstSource, int endSource) {
    int semi = parent;
    for (int position = firstSource; position < endSource && semi != 0; position++) {
      Job.checkpoint(position);
      int source = joins.source(position);
      semi = Math.min(semi, source <= rank ? source : leastAbove(source, rank));
    }
    return semi;
  }

  /** Looks at a rank and its ancestors after {@code current}, and compresses the path it climbs. */
  private int leastAbove(int start, int current) {
    int rank = start;
    long pair = forest.get(rank);
    while (LongColumn.high(pair) > current) {
      climbed.push(rank);
      rank = LongColumn.high(pair);
      pair = forest.get(rank);
    }
    int top = LongColumn.high(pair);
    int least = LongColumn.low(pair);
    while (!climbed.isEmpty()) {
      int below = (int) climbed.pop();
      least = Math.min(least, LongColumn.low(forest.get(below)));
      forest.set(below, LongColumn.pair(top, least));
    }
    return least;
  }
}
