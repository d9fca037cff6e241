package dev.heapql.graph.paths;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.IntColumn;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;

/**
 * The best path from the roots to every reachable node, as a stored shortest-path tree, so that no
 * search is needed.
 *
 * <p>The first three columns are those of its {@link PathForest}.
 *
 * <pre>
 * paths.nodes       packed[reachable]   by position: its node
 * paths.parents     packed[reachable]   its parent's position. At a root, the complement of its
 *                                       index in the starts
 * paths.runs        long[lengthRuns]    for each run of positions whose paths are equally long:
 *                                       pair(first position, number of hops)
 * paths.positions   packed[objects]     by node: its position; -1 if it is unreachable
 * </pre>
 */
public final class PathTree {
  private final PathForest forest;

  private final PackedColumn nodes;
  private final PackedColumn parents;
  private final PackedColumn positions;

  public PathTree(Stage stage) {
    this.forest = PathForest.read(stage);
    this.nodes = stage.packed("nodes");
    this.parents = stage.packed("parents");
    this.positions = stage.packed("positions");
  }

  /** The rules must have no {@code via}. */
  public static void write(Graph graph, PathRules rules, StageWriter stage) {
    Job.phase(0.7);
    PathForest forest = PathSearch.toAll(graph, rules, stage.scratch());
    Job.phase(0.8);
    forest.write(stage);
    IntColumn positions = stage.scratch().ints(graph.nodeCount());
    Job.phase(0.9);
    Parallel.forBlocks(
        forest.size(),
        (from, to) -> {
          for (int position = from; position < to; position++) {
            positions.set(forest.node(position), position + 1);
          }
        });
    Job.phase(0.95);
    stage.pack("positions", graph.nodeCount(), node -> positions.get(node) - 1);
  }

  public PathForest forest() {
    return forest;
  }

  /** A node's position in the forest, or {@link PathForest#NONE} if it is not reachable. */
  public int positionOf(int node) {
    return positions.getInt(node);
  }

  /** The node before this one on its path; {@link PathForest#NONE} if it is a root or unreached. */
  public int parentOf(int node) {
    return nodeAt(positionBefore(positionOf(node)));
  }

  /** {@link #parentOf} for many nodes. Each step has its own loop, so that cache misses overlap. */
  public int[] parentsOf(int[] of) {
    int[] found = new int[of.length];
    for (int i = 0; i < found.length; i++) {
      found[i] = positionOf(of[i]);
    }
    for (int i = 0; i < found.length; i++) {
      found[i] = positionBefore(found[i]);
    }
    return replaceByNodes(found);
  }

  /** The nodes at a range of positions. */
  public int[] nodesAt(int from, int to) {
    return nodes.intsBetween(from, to);
  }

  /** The {@link #parentOf} of each of those. Unlike that, it reads the tree nearly in order. */
  public int[] parentsAt(int from, int to) {
    return replaceByNodes(parents.intsBetween(from, to));
  }

  private int[] replaceByNodes(int[] found) {
    for (int i = 0; i < found.length; i++) {
      found[i] = nodeAt(found[i]);
    }
    return found;
  }

  /** Negative if there is none. */
  private int positionBefore(int position) {
    return position == PathForest.NONE ? position : parents.getInt(position);
  }

  private int nodeAt(int position) {
    return position < 0 ? PathForest.NONE : nodes.getInt(position);
  }

  /**
   * The paths that a search for these targets would find, if it can be told without one: that is so
   * unless the path to one of them leaves another.
   */
  public Optional<PathSearch.Result> toTargets(NodeSet targets) {
    int[] found = targets.map(forest.size(), this::positionOf).toArray();
    NodeSet checked = new NodeSet(forest.size());
    for (int i = 0; i < found.length && found.length > 1; i++) {
      Job.checkpoint(i);
      for (int at = forest.parent(found[i]);
          at != PathForest.NONE && checked.add(at);
          at = forest.parent(at)) {
        if (targets.contains(forest.node(at))) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(new PathSearch.Result(forest, IntArrayList.wrap(found)));
  }
}
