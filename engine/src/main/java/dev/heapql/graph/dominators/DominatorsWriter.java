package dev.heapql.graph.dominators;

import dev.heapql.graph.Graph;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.function.IntToLongFunction;

/**
 * Sums the retained sizes over a solved tree, and stores both by node.
 *
 * <pre>
 * dominators.dominators  packed[objects]   its immediate dominator; -1 if that is the super-root,
 *                                          or it is unreachable
 * dominators.retained    packed[objects]   its retained size in bytes; 0 if it is unreachable
 * dominators.top         packed[topLevel]  the nodes that only the super-root dominates
 * dominators.totals      long[2]           the size and the number of all reachable objects
 * </pre>
 */
final class DominatorsWriter {
  private final Graph graph;
  private final StageWriter stage;
  private final SemiNca tree;

  /** By rank. */
  private final LongColumn retained;

  private final IntToLongFunction shallow;

  /** The tree must have been solved. */
  DominatorsWriter(Graph graph, SemiNca tree, IntToLongFunction shallow, StageWriter stage) {
    this.shallow = shallow;

    this.graph = graph;
    this.tree = tree;
    this.stage = stage;
    this.retained = tree.spareColumn();
  }

  void write() {
    Job.phase(0.9);
    sumRetained();
    stage.put("totals", retained.get(0), tree.count() - 1L);
    Job.phase(0.95);
    writeByNode();
  }

  private void sumRetained() {
    Parallel.forBlocks(graph.nodeCount(), this::startSums);
    retained.set(0, 0);
    int count = tree.count();
    LongStack topRanks = stage.scratch().stack(count);
    Parallel.sequentially(
        count - 1, (from, to) -> addToDominators(count - 1 - from, count - to, topRanks));
    stage.pack("top", topRanks.size(), index -> tree.nodes().get((int) topRanks.get(index)));
  }

  /** It goes by node, as sizes come from columns that are best read in order. */
  private void startSums(int from, int to) {
    IntColumn rankOf = tree.ranks();
    for (int node = from; node < to; node++) {
      retained.set(rankOf.get(node), shallow.applyAsLong(node));
    }
  }

  private void addToDominators(int highest, int lowest, LongStack topRanks) {
    IntColumn dominatorOf = tree.dominators();
    for (int rank = highest; rank >= lowest; rank--) {
      int dominator = dominatorOf.get(rank);
      retained.set(dominator, retained.get(dominator) + retained.get(rank));
      if (dominator == 0) {
        topRanks.push(rank);
      }
    }
  }

  private void writeByNode() {
    // What rank 0 stands for from here on: the top of the tree, and every unreachable node.
    tree.nodes().set(0, Dominators.NONE);
    retained.set(0, 0);
    stage.pack("dominators", graph.nodeCount(), this::readDominators);
    stage.pack("retained", graph.nodeCount(), this::readRetained);
  }

  /** Each step has its own loop, so that cache misses overlap. */
  private void readDominators(int from, int count, long[] values) {
    tree.ranks().copyTo(from, count, values);
    lookUp(tree.dominators(), count, values);
    lookUp(tree.nodes(), count, values);
  }

  private static void lookUp(IntColumn table, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = table.get((int) values[i]);
    }
  }

  private void readRetained(int from, int count, long[] values) {
    tree.ranks().copyTo(from, count, values);
    for (int i = 0; i < count; i++) {
      values[i] = retained.get((int) values[i]);
    }
  }
}
