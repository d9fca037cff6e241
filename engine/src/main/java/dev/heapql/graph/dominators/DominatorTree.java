package dev.heapql.graph.dominators;

import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import java.util.stream.IntStream;

/**
 * The dominator tree laid out in preorder, so that each subtree is one contiguous range. A node's
 * <i>place</i> is its preorder number in this tree, and the super-root's is 0. Siblings are in the
 * order of their addresses.
 */
public final class DominatorTree {
  private final PackedColumn places;
  private final PackedColumn nodes;
  private final PackedColumn sizes;

  public DominatorTree(Stage stage) {
    this.places = stage.packed("places");
    this.nodes = stage.packed("nodes");
    this.sizes = stage.packed("sizes");
  }

  public static void write(Dominators dominators, StageWriter stage) {
    new DominatorTreeWriter(dominators, stage).write();
  }

  /** One more than the number of reachable nodes. */
  public int placeCount() {
    return nodes.length();
  }

  /** A node's place; 0 if it is not reachable. */
  public int placeOf(int node) {
    return places.getInt(node);
  }

  /** {@link Dominators#NONE} for the super-root. */
  public int nodeAt(int place) {
    return place == 0 ? Dominators.NONE : nodes.getInt(place);
  }

  /** The nodes at a range of places, which must not include the super-root's. */
  public int[] nodesAt(int from, int to) {
    return nodes.intsBetween(from, to);
  }

  /** How many places a node's subtree takes. */
  public int sizeOf(int node) {
    return sizes.getInt(node);
  }

  /** The place after all that the node at this one dominates. */
  public int endOf(int place) {
    return place + sizes.getInt(nodes.getInt(place));
  }

  /** Whether every path to a node passes another, or is to that one. Both must be reachable. */
  public boolean dominates(int outer, int inner) {
    int distance = placeOf(inner) - placeOf(outer);
    return distance >= 0 && distance < sizes.getInt(outer);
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
