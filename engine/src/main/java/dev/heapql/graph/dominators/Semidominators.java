package dev.heapql.graph.dominators;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/** Finds each node's semidominator: the first step of Semi-NCA (Georgiadis, 2005). */
final class Semidominators {
  /** So many nodes have their predecessors prefetched together, which overlaps the cache misses. */
  private static final int BATCH = 256;

  private static final int SOURCES_AHEAD = 64;

  private final MergePredecessors predecessors;
  private final IntColumn nodes;
  private final IntColumn parents;

  /**
   * The link-eval forest. For a processed rank: an ancestor, and the least semidominator on the way
   * up to it.
   */
  private final LongColumn forest;

  private final LongStack pathToCompress;
  private final int[] mergeRanks = new int[BATCH];
  private final int[] firstSources = new int[BATCH];
  private final int[] endSources = new int[BATCH];
  private final int[] ahead = new int[BATCH * SOURCES_AHEAD];

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  /** The columns are by rank, and the predecessors must be ranks too. */
  Semidominators(
      MergePredecessors predecessors,
      IntColumn nodes,
      IntColumn parents,
      LongColumn forest,
      Scratch scratch) {
    this.predecessors = predecessors;
    this.nodes = nodes;
    this.parents = parents;
    this.forest = forest;
    this.pathToCompress = scratch.stack(nodes.length());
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
        forest.set(rank, LongColumn.pair(parent, semi));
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
      forest.set(rank, LongColumn.pair(parent, parent));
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
    prefetchAncestors(gathered);
  }

  /** Prefetches the forest's entries for some predecessors, and then those of their ancestors. */
  private void prefetchAncestors(int count) {
    for (int i = 0; i < count; i++) {
      ahead[i] = LongColumn.high(forest.get(ahead[i]));
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += forest.get(ahead[i]);
    }
    prefetched = sum;
  }

  private int ofMergeNode(int rank, int parent, int firstSource, int endSource) {
    int semi = parent;
    int position = firstSource;
    while (position < endSource && semi != 0) {
      int count = Math.min(SOURCES_AHEAD, endSource - position);
      if (position > firstSource) {
        prefetchMore(position, count);
      }
      semi = Math.min(semi, leastThrough(position, position + count, rank));
      position += count;
    }
    return semi;
  }

  private void prefetchMore(int position, int count) {
    Job.checkpoint(position / SOURCES_AHEAD);
    for (int i = 0; i < count; i++) {
      ahead[i] = predecessors.source(position + i);
    }
    prefetchAncestors(count);
  }

  private int leastThrough(int fromPosition, int toPosition, int rank) {
    int least = rank;
    for (int position = fromPosition; position < toPosition; position++) {
      int source = predecessors.source(position);
      least = Math.min(least, source <= rank ? source : eval(source, rank));
    }
    return least;
  }

  /**
   * Lengauer and Tarjan's EVAL, with path compression: the least semidominator among a rank and its
   * ancestors after {@code current}.
   */
  private int eval(int start, int current) {
    int rank = start;
    long pair = forest.get(rank);
    while (LongColumn.high(pair) > current) {
      pathToCompress.push(rank);
      rank = LongColumn.high(pair);
      pair = forest.get(rank);
    }
    int top = LongColumn.high(pair);
    int least = LongColumn.low(pair);
    while (!pathToCompress.isEmpty()) {
      int below = (int) pathToCompress.pop();
      least = Math.min(least, LongColumn.low(forest.get(below)));
      forest.set(below, LongColumn.pair(top, least));
    }
    return least;
  }
}
