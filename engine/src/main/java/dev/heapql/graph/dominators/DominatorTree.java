package dev.heapql.graph.dominators;

import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import java.util.stream.IntStream;

/**
 * The dominator tree laid out in preorder, so that each subtree is one contiguous range. A node's
 * <i>place</i> is its preorder number in this tree, and the super-root's is 0.
 *
 * <pre>
 * dominator-tree.places  int[reachable + 1]   by rank: its place
 * dominator-tree.layout  long[reachable + 1]  by place: pair(node, place after its subtree). The
 *                                             super-root's node is -1
 * </pre>
 */
public final class DominatorTree {
  private final Dominators dominators;

  /** By rank. */
  private final IntColumn places;

  /** By place: the node, and the place after its subtree. */
  private final LongColumn layout;

  public DominatorTree(Dominators dominators, Stage stage) {
    this.dominators = dominators;
    this.places = stage.ints("places");
    this.layout = stage.longs("layout");
  }

  /** Two passes suffice, since every dominator's rank is lower than those of its children. */
  public static void write(Dominators dominators, StageWriter stage) {
    int count = dominators.rankCount();
    IntColumn places = stage.ints("places", count);
    LongColumn layout = stage.longs("layout", count);
    IntColumn descendants = stage.scratch().ints(count);
    Job.phase(0.3);
    for (int rank = count - 1; rank > 0; rank--) {
      Job.checkpoint(count - rank, count);
      descendants.getAndAdd(dominators.dominatorRank(rank), descendants.get(rank) + 1);
    }
    // Once a node is placed, its count is no longer needed, and becomes its next child's place.
    IntColumn nextPlace = descendants;
    nextPlace.set(0, 1);
    layout.set(0, LongColumn.pair(Dominators.NONE, count));
    Job.phase(0.95);
    for (int rank = 1; rank < count; rank++) {
      Job.checkpoint(rank, count);
      int size = descendants.get(rank) + 1;
      int place = nextPlace.getAndAdd(dominators.dominatorRank(rank), size);
      places.set(rank, place);
      layout.set(place, LongColumn.pair(dominators.nodeAt(rank), place + size));
      nextPlace.set(rank, place + 1);
    }
  }

  /** A node's place; 0 if it is not reachable. */
  public int placeOf(int node) {
    return places.get(dominators.rankOf(node));
  }

  public int nodeAt(int place) {
    return LongColumn.high(layout.get(place));
  }

  /** The place after all that the node at this one dominates. */
  public int endOf(int place) {
    return LongColumn.low(layout.get(place));
  }

  /** The nodes whose immediate dominator this is. */
  public IntStream children(int node) {
    int place = placeOf(node);
    int end = place == 0 ? 0 : endOf(place);
    return IntStream.iterate(place + 1, child -> child < end, this::endOf).map(this::nodeAt);
  }

  /** A node and all that it dominates. */
  public IntStream subtree(int node) {
    int place = placeOf(node);
    return place == 0 ? IntStream.of(node) : IntStream.range(place, endOf(place)).map(this::nodeAt);
  }
}
