package dev.heapql.graph.dominators;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/** Finds each node's semidominator: the first step of Semi-NCA (Georgiadis, 2005). */
final class Semidominators {
  /** So many nodes have their sources fetched together, which overlaps the cache misses. */
  private static final int BATCH = 256;

  private static final int SOURCES_AHEAD = 64;

  private final MergePredecessors joins;
  private final IntColumn nodes;
  private final IntColumn parents;

  /** For a finished rank: an ancestor, and the least semidominator on the way up to it. */
  private final LongColumn forest;

  private final LongStack climbed;
  private final int[] joinRanks = new int[BATCH];
  private final int[] firstSources = new int[BATCH];
  private final int[] endSources = new int[BATCH];
  private final int[] ahead = new int[BATCH * SOURCES_AHEAD];

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /** The columns are by rank, and the joins' sources must be ranks too. */
  Semidominators(
      MergePredecessors joins,
      IntColumn nodes,
      IntColumn parents,
      LongColumn forest,
      Scratch scratch) {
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
      joinCount += joins.countOf(nodes.get(rank));
    }
    return joinCount;
  }

  private void fetch(int joinCount) {
    for (int i = 0; i < joinCount; i++) {
      int index = joins.indexOf(nodes.get(joinRanks[i]));
      firstSources[i] = joins.firstSource(index);
      endSources[i] = joins.endSource(index);
    }
    for (int i = 0; i < joinCount; i++) {
      prefetched += joins.source(firstSources[i]);
    }
    int gathered = 0;
    for (int i = 0; i < joinCount; i++) {
      int end = firstSources[i] + Math.min(SOURCES_AHEAD, endSources[i] - firstSources[i]);
      for (int position = firstSources[i]; position < end; position++) {
        ahead[gathered++] = joins.source(position);
      }
    }
    fetchAhead(gathered);
  }

  /** Fetches the entries of some sources, and then those of their ancestors. */
  private void fetchAhead(int count) {
    for (int i = 0; i < count; i++) {
      ahead[i] = LongColumn.high(forest.get(ahead[i]));
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += forest.get(ahead[i]);
    }
    prefetched = sum;
  }

  private int ofJoin(int rank, int parent, int firstSource, int endSource) {
    int semi = parent;
    int position = firstSource;
    while (position < endSource && semi != 0) {
      int count = Math.min(SOURCES_AHEAD, endSource - position);
      if (position > firstSource) {
        fetchMore(position, count);
      }
      semi = Math.min(semi, leastThrough(position, position + count, rank));
      position += count;
    }
    return semi;
  }

  private void fetchMore(int position, int count) {
    Job.checkpoint(position / SOURCES_AHEAD);
    for (int i = 0; i < count; i++) {
      ahead[i] = joins.source(position + i);
    }
    fetchAhead(count);
  }

  private int leastThrough(int fromPosition, int toPosition, int rank) {
    int least = rank;
    for (int position = fromPosition; position < toPosition; position++) {
      int source = joins.source(position);
      least = Math.min(least, source <= rank ? source : leastAbove(source, rank));
    }
    return least;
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
