package dev.heapql.graph.dominators;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/**
 * Computes dominators by Semi-NCA (Georgiadis, 2005), without recursion.
 *
 * <p>A rank is a preorder number in the depth-first search. The super-root's is 0.
 *
 * <pre>
 * dominators.count       long[1]              the number of ranks: reachable + 1
 * dominators.ranks       int[objects + 1]     by node: its rank; 0 if it is unreachable
 * dominators.nodes       int[objects + 1]     by rank: its node; zeros after the last rank
 * dominators.dominators  int[objects + 1]     by rank: the rank of its immediate dominator
 * dominators.retained    long[reachable + 1]  by rank: its retained size in bytes
 * dominators.top         int[topLevel]        the ranks that only the super-root dominates,
 *                                             descending
 * </pre>
 */
final class DominatorsWriter {
  private final Graph graph;
  private final StageWriter stage;

  // Faulting in a column's pages takes as long as filling them. So each column is allocated by the
  // first thread to need it, which for most is one that is idle during the depth-first search.
  private final Lazy<IntColumn> ranks;
  private final Lazy<IntColumn> nodes;

  /** By rank: the parent in the search tree, until it is replaced by the dominator. */
  private final Lazy<IntColumn> dominators;

  /**
   * By rank: an ancestor in the high half, and a label in the low half. Two steps use it in turn.
   *
   * <p>In {@link Semidominators} it is the link-eval forest: for each rank already processed, a
   * proper ancestor in the search tree, and the least semidominator on the path up to but without
   * that ancestor.
   *
   * <p>In {@link #findDominators()} it holds jump pointers: for each rank whose dominator is final,
   * an ancestor in the dominator tree, and the number of levels up to it.
   */
  private final Lazy<LongColumn> ancestors;

  private final Lazy<MergePredecessors> predecessors;
  private int count;

  DominatorsWriter(Graph graph, StageWriter stage) {
    this.graph = graph;
    this.stage = stage;
    int maxRanks = graph.nodeCount() + 1;
    this.ranks = new Lazy<>(() -> stage.ints("ranks", maxRanks));
    this.nodes = new Lazy<>(() -> stage.ints("nodes", maxRanks));
    this.dominators = new Lazy<>(() -> stage.ints("dominators", maxRanks));
    this.ancestors = new Lazy<>(() -> stage.scratch().longs(maxRanks));
    this.predecessors = new Lazy<>(() -> new MergePredecessors(graph, stage.scratch()));
  }

  void write(Supplier<EdgeFilter> retaining, Supplier<IntToLongFunction> shallow) {
    Job.phase(0.6);
    search(retaining);
    stage.put("count", count);
    Job.phase(0.65);
    renumber();
    Job.phase(0.92);
    Lazy<LongColumn> retained = new Lazy<>(() -> shallowSizes(shallow.get()));
    Parallel.all(this::findDominators, retained::get);
    Job.phase(0.95);
    sumRetained(retained.get());
  }

  private void search(Supplier<EdgeFilter> retaining) {
    Parallel.all(
        () ->
            count =
                new DepthFirstSearch(graph, retaining.get(), stage.scratch())
                    .run(nodes.get(), dominators.get()),
        nodes::get,
        dominators::get,
        () -> predecessors.get().fill(retaining.get()),
        ancestors::get,
        ranks::get);
  }

  private void renumber() {
    Parallel.forBlocks(count, (from, to) -> invert(from, to, nodes.get(), ranks.get()));
    predecessors.get().renumberSources(ranks.get());
    // Whichever way the search came to a root, the super-root dominates it.
    predecessors.get().forEachRoot(root -> dominators.get().set(ranks.get().get(root), 0));
  }

  private static void invert(int from, int to, IntColumn nodes, IntColumn ranks) {
    for (int rank = from; rank < to; rank++) {
      ranks.set(nodes.get(rank), rank);
    }
  }

  /**
   * A node's dominator is its parent's nearest dominator that is not below its semidominator.
   * Walking up one level at a time is quadratic on ladder graphs, so each node has a skew-binary
   * jump pointer (Myers, 1983), which makes the search logarithmic.
   */
  private void findDominators() {
    LongStack semidominators = stage.scratch().stack(count);
    new Semidominators(
            predecessors.get(), nodes.get(), dominators.get(), ancestors.get(), stage.scratch())
        .find(count, semidominators);
    ancestors.get().set(0, LongColumn.pair(0, 0));
    Parallel.sequentially(
        count, (from, to) -> findDominators(Math.max(1, from), to, semidominators));
  }

  private void findDominators(int from, int to, LongStack semidominators) {
    IntColumn dominatorOf = dominators.get();
    LongColumn jumps = ancestors.get();
    for (int rank = from; rank < to; rank++) {
      int dominator = dominatorOf.get(rank);
      if (!semidominators.isEmpty() && LongColumn.high(semidominators.peek()) == rank) {
        dominator =
            nearestAncestorUpTo(
                dominator, LongColumn.low(semidominators.pop()), dominatorOf, jumps);
        dominatorOf.set(rank, dominator);
      }
      jumps.set(rank, jumpFromChildOf(dominator, jumps));
    }
  }

  private static int nearestAncestorUpTo(
      int parent, int semi, IntColumn dominators, LongColumn jumps) {
    int dominator = semi == 0 ? 0 : parent;
    while (dominator > semi) {
      int jump = LongColumn.high(jumps.get(dominator));
      dominator = jump >= semi ? jump : dominators.get(dominator);
    }
    return dominator;
  }

  private static long jumpFromChildOf(int parent, LongColumn ancestors) {
    long first = ancestors.get(parent);
    long second = ancestors.get(LongColumn.high(first));
    boolean sameLength = parent != 0 && LongColumn.low(first) == LongColumn.low(second);
    return sameLength
        ? LongColumn.pair(LongColumn.high(second), 2 * LongColumn.low(first) + 1)
        : LongColumn.pair(parent, 1);
  }

  /** By rank. It is filled by node, as sizes come from columns that are best read in order. */
  private LongColumn shallowSizes(IntToLongFunction shallow) {
    LongColumn sizes = stage.longs("retained", count);
    Parallel.sequentially(graph.nodeCount(), (from, to) -> fillSizes(from, to, shallow, sizes));
    return sizes;
  }

  private void fillSizes(int from, int to, IntToLongFunction shallow, LongColumn sizes) {
    IntColumn rankOf = ranks.get();
    for (int node = from; node < to; node++) {
      int rank = rankOf.get(node);
      if (rank != 0) {
        sizes.set(rank, shallow.applyAsLong(node));
      }
    }
  }

  private void sumRetained(LongColumn retained) {
    LongStack topRanks = stage.scratch().stack(count);
    Parallel.sequentially(
        count - 1, (from, to) -> addToDominators(count - 1 - from, count - to, retained, topRanks));
    IntColumn top = stage.ints("top", topRanks.size());
    for (int i = 0; i < top.length(); i++) {
      top.set(i, (int) topRanks.get(i));
    }
  }

  private void addToDominators(int highest, int lowest, LongColumn retained, LongStack topRanks) {
    IntColumn dominatorOf = dominators.get();
    for (int rank = highest; rank >= lowest; rank--) {
      int dominator = dominatorOf.get(rank);
      retained.set(dominator, retained.get(dominator) + retained.get(rank));
      if (dominator == 0) {
        topRanks.push(rank);
      }
    }
  }
}
