package dev.heapql.graph.paths;

import dev.heapql.graph.Bits;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A shortest-path tree with the best path to each <i>state</i> that some rules can reach. A state
 * is a node or, from the node count up, a node that is reached after passing the rules' {@code
 * via}.
 */
public final class PathGuide {
  public static final int NONE = -1;

  private final PathForest forest;
  private final IntUnaryOperator positionOf;
  private final IntUnaryOperator stateAt;

  private PathGuide(PathForest forest, IntUnaryOperator positionOf, IntUnaryOperator stateAt) {
    this.forest = forest;
    this.positionOf = positionOf;
    this.stateAt = stateAt;
  }

  /** Searches the whole graph. An edge out of a target has low priority. */
  public static PathGuide search(Graph graph, PathRules rules, NodeSet targets, Store store) {
    return PathSearch.toAllStates(graph, rules, targets, store);
  }

  /** Takes the paths of a tree to those of its nodes that count. */
  public static PathGuide of(PathTree tree, IntPredicate counts) {
    return new PathGuide(
        tree.forest(),
        node -> counts.test(node) ? tree.positionOf(node) : PathForest.NONE,
        tree.forest()::node);
  }

  /** The bits tell which positions have passed the {@code via}, if there is one. */
  static PathGuide index(PathForest forest, @Nullable Bits passed, int nodeCount, Scratch scratch) {
    IntUnaryOperator stateAt =
        position ->
            forest.node(position) + (passed != null && passed.get(position) ? nodeCount : 0);
    IntColumn positions = scratch.ints(passed == null ? nodeCount : 2 * nodeCount);
    // Backwards, so that a state that is there twice keeps its better path.
    for (int position = forest.size() - 1; position >= 0; position--) {
      Job.checkpoint(position);
      positions.set(stateAt.applyAsInt(position), position + 1);
    }
    return new PathGuide(forest, state -> positions.get(state) - 1, stateAt);
  }

  public PathForest forest() {
    return forest;
  }

  /** Whether a state has a path, and one of these nodes is on it before its end. */
  public boolean passesAny(int state, NodeSet nodes) {
    int position = positionOf.applyAsInt(state);
    while (position != PathForest.NONE) {
      position = forest.parent(position);
      if (position != PathForest.NONE && nodes.contains(forest.node(position))) {
        return true;
      }
    }
    return false;
  }

  /** The path to one state, if it has one. */
  public PathSearch.Result to(int state) {
    return new PathSearch.Result(
        forest, reaches(state) ? IntList.of(positionOf.applyAsInt(state)) : IntList.of());
  }

  public boolean reaches(int state) {
    return positionOf.applyAsInt(state) != PathForest.NONE;
  }

  /** The state before one that is reached, or {@link #NONE} at a start. */
  public int parent(int state) {
    int before = forest.parent(positionOf.applyAsInt(state));
    return before == PathForest.NONE ? NONE : stateAt.applyAsInt(before);
  }

  /** For a state without a parent, its index in {@link PathRules#starts}. */
  int startIndex(int state) {
    return forest.startIndex(positionOf.applyAsInt(state));
  }
}
