package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/** Computes dominators by Semi-NCA (Georgiadis, 2005), without recursion. */
final class DominatorsWriter {
  private final Graph graph;
  private final StageWriter stage;

  // The kernel takes as long to hand out a column's pages as a step takes to fill them. So each is
  // made by the first thread to need it, which for most is one that the search has left idle.
  private final Lazy<IntColumn> ranks;
  private final Lazy<IntColumn> nodes;

  /** By rank: the parent in the search tree, until it is replaced by the dominator. */
  private final Lazy<IntColumn> dominators;

  /** By rank: two ints that each step uses in its own way, and at last the retained size. */
  private final Lazy<LongColumn> pairs;

  private final Lazy<Joins> joins;
  private int count;

  DominatorsWriter(Graph graph, StageWriter stage) {
    this.graph = graph;
    this.stage = stage;
    int most = graph.nodeCount() + 1;
    this.ranks = new Lazy<>(() -> stage.ints("ranks", most));
    this.nodes = new Lazy<>(() -> stage.ints("nodes", most));
    this.dominators = new Lazy<>(() -> stage.ints("dominators", most));

    this.pairs = new Lazy<>(() -> stage.longs("retained", most));
    this.joins = new Lazy<>(() -> new Joins(graph, stage.scratch()));
  }

  void write(Supplier<EdgeFilter> retaining, Supplier<IntToLongFunction> shallow) {
    Lazy<IntToLongFunction> sizes = new Lazy<>(shallow);
    Job.phase(0.55);
    Parallel.all(
        () ->
            count =
                new DepthFirstSearch(graph, retaining.get(), stage.scratch())
                    .run(nodes.get(), dominators.get()),
        nodes::get,
        dominators::get,
        joins::get,
        sizes::get,
        () -> joins.get().fill(retaining.get()),
        pairs::get,
        ranks::get);
    stage.put("count", count);
    Job.phase(0.6);
    Parallel.forBlocks(count, (from, to) -> invert(from, to, nodes.get(), ranks.get()));
    Job.phase(0.65);
    joins.get().renumberSources(ranks.get());
    // Whichever way the search came to a root, the origin dominates it.
    joins.get().forEachRoot(root -> dominators.get().set(ranks.get().get(root), 0));
    Job.phase(0.8);
    LongStack semis = stage.scratch().stack(count);
    new Semidominators(joins.get(), nodes.get(), dominators.get(), pairs.get(), stage.scratch())
        .find(count, semis);
    Job.phase(0.88);
    findDominators(semis);
    Job.phase(0.95);
    // By node, not by rank: sizes come from columns that are best read from start to end.
    Parallel.forBlocks(graph.nodeCount(), (from, to) -> startWithOwnSize(from, to, sizes.get()));
    sumRetained();
  }

  private static void invert(int from, int to, IntColumn nodes, IntColumn ranks) {
    for (int rank = from; rank < to; rank++) {
      ranks.set(nodes.get(rank), rank);
    }
  }

  /**
   * A node's dominator is its parent's nearest dominator that is not below its semidominator. Going
   * up one at a time is quadratic on ladders, so each pair holds a skew-binary jump (Myers, 1983)
   * and its length, which make the climb logarithmic.
   */
  private void findDominators(LongStack semis) {
    pairs.get().set(0, LongColumn.pair(0, 0));
    Parallel.inTurn(count, (from, to) -> findDominators(Math.max(1, from), to, semis));
  }

  private void findDominators(int from, int to, LongStack semis) {
    IntColumn dominatorOf = dominators.get();
    LongColumn jumps = pairs.get();
    for (int rank = from; rank < to; rank++) {
      int dominator = dominatorOf.get(rank);
      if (!semis.isEmpty() && LongColumn.high(semis.peek()) == rank) {
        dominator = climb(dominator, LongColumn.low(semis.pop()), dominatorOf, jumps);
        dominatorOf.set(rank, dominator);
      }
      jumps.set(rank, jumpFromChildOf(dominator, jumps));
    }
  }

  private static int climb(int parent, int semi, IntColumn dominators, LongColumn jumps) {
    int dominator = semi == 0 ? 0 : parent;
    while (dominator > semi) {
      int jump = LongColumn.high(jumps.get(dominator));
      dominator = jump >= semi ? jump : dominators.get(dominator);
    }
    return dominator;
  }

  private static long jumpFromChildOf(int parent, LongColumn pairs) {
    long first = pairs.get(parent);
    long second = pairs.get(LongColumn.high(first));
    boolean sameLength = parent != 0 && LongColumn.low(first) == LongColumn.low(second);
    return sameLength
        ? LongColumn.pair(LongColumn.high(second), 2 * LongColumn.low(first) + 1)
        : LongColumn.pair(parent, 1);
  }

  private void startWithOwnSize(int from, int to, IntToLongFunction shallow) {
    IntColumn rankOf = ranks.get();
    LongColumn retained = pairs.get();
    for (int node = from; node < to; node++) {
      int rank = rankOf.get(node);
      if (rank != 0) {
        retained.set(rank, shallow.applyAsLong(node));
      }
    }
  }

  private void sumRetained() {
    LongStack topRanks = stage.scratch().stack(count);
    pairs.get().set(0, 0);
    Parallel.inTurn(
        count - 1, (from, to) -> addToDominators(count - 1 - from, count - to, topRanks));
    IntColumn top = stage.ints("top", topRanks.size());
    for (int i = 0; i < top.length(); i++) {
      top.set(i, (int) topRanks.get(i));
    }
  }

  private void addToDominators(int highest, int lowest, LongStack topRanks) {
    IntColumn dominatorOf = dominators.get();
    LongColumn retained = pairs.get();
    for (int rank = highest; rank >= lowest; rank--) {
      int dominator = dominatorOf.get(rank);
      retained.set(dominator, retained.get(dominator) + retained.get(rank));
      if (dominator == 0) {
        topRanks.push(rank);
      }
    }
  }
}
