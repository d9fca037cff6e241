package dev.heapql.graph.dominators;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/**
 * The dominator tree over the edges that give each node its reachability, with retained sizes.
 *
 * <p>The columns are indexed by <i>rank</i>, the preorder number in the depth-first search that
 * built them. A node's rank is always greater than its dominator's. The super-root has rank 0.
 */
public final class Dominators {
  public static final int NONE = -1;

  private final IntColumn ranks;
  private final IntColumn nodes;
  private final IntColumn dominators;
  private final LongColumn retained;
  private final IntColumn topRanks;
  private final int rankCount;

  public Dominators(Stage stage) {
    this.ranks = stage.ints("ranks");
    this.nodes = stage.ints("nodes");
    this.dominators = stage.ints("dominators");
    this.retained = stage.longs("retained");
    this.topRanks = stage.ints("top");
    this.rankCount = (int) stage.longs("count").get(0);
  }

  /**
   * Builds the tree over the edges that pass a filter. The filter and the sizes are lazy, so that
   * the work that needs neither overlaps with computing them.
   */
  public static void write(
      Graph graph,
      Supplier<EdgeFilter> retaining,
      Supplier<IntToLongFunction> shallow,
      StageWriter stage) {
    new DominatorsWriter(graph, stage).write(retaining, shallow);
  }

  /** The node's immediate dominator; {@link #NONE} at the top of the tree and outside it. */
  public int dominator(int node) {
    int rank = dominators.get(ranks.get(node));
    return rank == 0 ? NONE : nodes.get(rank);
  }

  /**
   * The retained size: the sum over all that a node dominates, itself included. 0 for a node that
   * is not reachable.
   */
  public long retained(int node) {
    int rank = ranks.get(node);
    return rank == 0 ? 0 : retained.get(rank);
  }

  /**
   * The {@link #dominator} of many nodes. Each step has its own loop, so that cache misses overlap.
   */
  public int[] dominators(int[] of) {
    int[] found = ranksOf(of);
    for (int i = 0; i < found.length; i++) {
      found[i] = dominators.get(found[i]);
    }
    for (int i = 0; i < found.length; i++) {
      int node = nodes.get(found[i]);
      found[i] = found[i] == 0 ? NONE : node;
    }
    return found;
  }

  /** The {@link #retained} sizes of many nodes. */
  public long[] retained(int[] of) {
    int[] rankOf = ranksOf(of);
    long[] sizes = new long[of.length];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = rankOf[i] == 0 ? 0 : retained.get(rankOf[i]);
    }
    return sizes;
  }

  private int[] ranksOf(int[] of) {
    int[] found = new int[of.length];
    for (int i = 0; i < found.length; i++) {
      found[i] = ranks.get(of[i]);
    }
    return found;
  }

  /** Whether every path to a node passes another, or is to that one. Both must be reachable. */
  public boolean dominates(int outer, int inner) {
    int outerRank = ranks.get(outer);
    int rank = ranks.get(inner);
    while (outerRank != 0 && rank > outerRank) {
      Job.checkpoint(rank);
      rank = dominators.get(rank);
    }
    return outerRank != 0 && rank == outerRank;
  }

  /** The size of all reachable nodes. */
  public long total() {
    return retained.get(0);
  }

  /** The number of nodes that only the super-root dominates. */
  public int topCount() {
    return topRanks.length();
  }

  /** One of the nodes that only the super-root dominates, in no useful order. */
  public int top(int index) {
    return nodes.get(topRanks.get(index));
  }

  public long topRetained(int index) {
    return retained.get(topRanks.get(index));
  }

  /** One more than the number of reachable nodes. */
  public int rankCount() {
    return rankCount;
  }

  /** A node's rank; 0 if it is not reachable. */
  public int rankOf(int node) {
    return ranks.get(node);
  }

  public int nodeAt(int rank) {
    return nodes.get(rank);
  }

  public int dominatorRank(int rank) {
    return dominators.get(rank);
  }

  public long retainedAt(int rank) {
    return retained.get(rank);
  }
}
