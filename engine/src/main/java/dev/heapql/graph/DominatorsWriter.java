package dev.heapql.graph;

import static java.util.Objects.requireNonNull;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntToLongFunction;

/**
 * Computes dominators by Semi-NCA (Georgiadis, 2005), without recursion and without inbound edges:
 * the search itself lists the few edges that are not in its tree.
 */
final class DominatorsWriter {
  private static final int NO_EDGES = 0;

  private final Graph graph;
  private final EdgeFilter retaining;
  private final StageWriter stage;
  private final int count;

  /** By node. All other columns are by rank. */
  private final IntColumn ranks;

  private final IntColumn nodes;

  /** The parent in the search tree, until it is replaced by the dominator. */
  private final IntColumn dominators;

  /**
   * The start of the list of other edges to this node, until it is replaced by the semidominator.
   */
  private final IntColumn semis;

  /** Two ints that each step uses in its own way, and that the retained size finally replaces. */
  private final LongColumn pairs;

  /** Linked lists, numbered from 1, of a source's rank and the next entry. */
  private final LongStack otherEdges;

  private final LongStack climbed;

  DominatorsWriter(Graph graph, EdgeFilter retaining, int reachableCount, StageWriter stage) {
    this.graph = graph;
    this.retaining = retaining;
    this.stage = stage;
    this.count = reachableCount + 1;
    List<IntColumn> ints = new ArrayList<>(Collections.nCopies(4, null));
    AtomicReference<LongColumn> longs = new AtomicReference<>();
    // The kernel takes as long to hand out these pages as a step of the algorithm does.
    Parallel.all(
        () -> longs.set(stage.longs("retained", count)),
        () -> ints.set(0, stage.ints("ranks", graph.nodeCount())),
        () -> ints.set(1, stage.ints("nodes", count)),
        () -> ints.set(2, stage.ints("dominators", count)),
        () -> ints.set(3, stage.scratch().ints(count)));
    this.pairs = requireNonNull(longs.get());
    this.ranks = ints.get(0);
    this.nodes = ints.get(1);
    this.dominators = ints.get(2);
    this.semis = ints.get(3);
    this.otherEdges = stage.scratch().stack(graph.edgeCount());
    this.climbed = stage.scratch().stack(count);
  }

  void write(IntToLongFunction shallow) {
    Job.phase(0.5);
    search();
    Job.phase(0.7);
    findSemidominators();
    Job.phase(0.8);
    findDominators();
    Job.phase(0.95);
    sumRetained(shallow);
  }

  /** Depth first. The way back is the parents, whose pairs hold their next and their end edge. */
  private void search() {
    int ranked = 1;
    int rank = 0;
    int node = graph.origin();
    nodes.set(0, node);
    int edge = graph.firstEdge(node);
    int end = graph.endEdge(node);
    Bits isRoot = roots();
    while (edge < end || rank != 0) {
      if (edge == end) {
        rank = dominators.get(rank);
        node = nodes.get(rank);
        edge = LongColumn.high(pairs.get(rank));
        end = LongColumn.low(pairs.get(rank));
        continue;
      }
      int target = graph.target(edge);
      boolean follow = (rank == 0 || !isRoot.get(target)) && retaining.allows(node, edge);
      edge++;
      if (!follow) {
        continue;
      }
      int targetRank = ranks.get(target);
      if (targetRank != 0) {
        addOtherEdge(rank, targetRank);
        continue;
      }
      Job.checkpoint(ranked, count);
      pairs.set(rank, LongColumn.pair(edge, end));
      dominators.set(ranked, rank);
      nodes.set(ranked, target);
      ranks.set(target, ranked);
      rank = ranked++;
      node = target;
      edge = graph.firstEdge(node);
      end = graph.endEdge(node);
    }
  }

  /**
   * The origin dominates these whatever else points to them, so other edges to them are dropped.
   */
  private Bits roots() {
    Bits roots = new Bits(graph.nodeCount());
    for (int edge = graph.firstEdge(graph.origin()); edge < graph.endEdge(graph.origin()); edge++) {
      if (retaining.allows(graph.origin(), edge)) {
        roots.set(graph.target(edge));
      }
    }
    return roots;
  }

  private void addOtherEdge(int sourceRank, int targetRank) {
    otherEdges.push(LongColumn.pair(sourceRank, semis.get(targetRank)));
    semis.set(targetRank, otherEdges.size());
  }

  /**
   * The pair of a finished rank is an ancestor, and the least semidominator on the way up to it.
   */
  private void findSemidominators() {
    for (int rank = count - 1; rank > 0; rank--) {
      Job.checkpoint(count - rank, count);
      int parent = dominators.get(rank);
      int semi = parent;
      int entry = semis.get(rank);
      while (entry != NO_EDGES && semi != 0) {
        Job.checkpoint(entry);
        long other = otherEdges.get(entry - 1);
        int source = LongColumn.high(other);
        semi = Math.min(semi, source <= rank ? source : leastSemiAbove(source, rank));
        entry = LongColumn.low(other);
      }
      semis.set(rank, semi);
      pairs.set(rank, LongColumn.pair(parent, semi));
    }
  }

  /** Looks at a rank and its ancestors after {@code current}, and compresses the path it climbs. */
  private int leastSemiAbove(int start, int current) {
    int rank = start;
    long pair = pairs.get(rank);
    while (LongColumn.high(pair) > current) {
      climbed.push(rank);
      rank = LongColumn.high(pair);
      pair = pairs.get(rank);
    }
    int top = LongColumn.high(pair);
    int least = LongColumn.low(pair);
    while (!climbed.isEmpty()) {
      int below = (int) climbed.pop();
      least = Math.min(least, LongColumn.low(pairs.get(below)));
      pairs.set(below, LongColumn.pair(top, least));
    }
    return least;
  }

  /**
   * A node's dominator is its parent's nearest dominator that is not below its semidominator. Going
   * up one at a time is quadratic on ladders, so each pair holds a skew-binary jump (Myers, 1983)
   * and its length, which make the climb logarithmic.
   */
  private void findDominators() {
    pairs.set(0, LongColumn.pair(0, 0));
    for (int rank = 1; rank < count; rank++) {
      Job.checkpoint(rank, count);
      int semi = semis.get(rank);
      int dominator = dominators.get(rank);
      while (dominator > semi) {
        int jump = LongColumn.high(pairs.get(dominator));
        dominator = jump >= semi ? jump : dominators.get(dominator);
      }
      dominators.set(rank, dominator);
      pairs.set(rank, jumpFromChildOf(dominator));
    }
  }

  private long jumpFromChildOf(int parent) {
    long first = pairs.get(parent);
    long second = pairs.get(LongColumn.high(first));
    boolean sameLength = parent != 0 && LongColumn.low(first) == LongColumn.low(second);
    return sameLength
        ? LongColumn.pair(LongColumn.high(second), 2 * LongColumn.low(first) + 1)
        : LongColumn.pair(parent, 1);
  }

  private void sumRetained(IntToLongFunction shallow) {
    // By node, not by rank: sizes come from the dump, which is best read from start to end.
    Parallel.forBlocks(graph.nodeCount(), (from, to) -> startWithOwnSize(from, to, shallow));
    pairs.set(0, 0);
    int topCount = 0;
    for (int rank = count - 1; rank > 0; rank--) {
      Job.checkpoint(rank);
      int dominator = dominators.get(rank);
      pairs.set(dominator, pairs.get(dominator) + pairs.get(rank));
      if (dominator == 0) {
        semis.set(topCount++, rank);
      }
    }
    IntColumn top = stage.ints("top", topCount);
    for (int i = 0; i < topCount; i++) {
      top.set(i, semis.get(i));
    }
  }

  private void startWithOwnSize(int from, int to, IntToLongFunction shallow) {
    for (int node = from; node < to; node++) {
      int rank = ranks.get(node);
      if (rank != 0) {
        pairs.set(rank, shallow.applyAsLong(node));
      }
    }
  }
}
