package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Chooses the paths to explain. A trace takes as long as its path is, so tracing each leak in a
 * linked list would be quadratic. Where there are many, one stands for all of its shape.
 */
final class Representatives {
  private static final int MOST_EXPLAINED_SINGLY = 1000;
  private static final long MOST_HOPS_EXPLAINED_SINGLY = 1_000_000;

  private final Snapshot snapshot;
  private final List<FoundPath> paths;

  /** By the index of a path: that of the one which stands for it. */
  private final int[] indexes;

  Representatives(Snapshot snapshot, List<FoundPath> paths) {
    this.snapshot = snapshot;
    this.paths = paths;
    this.indexes = IntStream.range(0, paths.size()).toArray();
    if (!areFew(paths)) {
      chooseByShape();
    }
  }

  static boolean areFew(List<FoundPath> paths) {
    return paths.size() <= MOST_EXPLAINED_SINGLY
        && paths.stream().mapToLong(FoundPath::length).sum() <= MOST_HOPS_EXPLAINED_SINGLY;
  }

  int of(int index) {
    return indexes[index];
  }

  /** The objects that their traces show. */
  NodeSet steps() {
    NodeSet shown = new NodeSet(snapshot.objects().count());
    for (int index = 0; index < indexes.length; index++) {
      if (indexes[index] == index) {
        Job.checkpoint();
        paths.get(index).trace().steps().forEach(step -> shown.add(step.object()));
      }
    }
    return shown;
  }

  /** The largest is listed first, so its trace is the one that is likely to be read. */
  private void chooseByShape() {
    String[] shapes = new String[indexes.length];
    Map<String, Integer> largest = new HashMap<>();
    for (int index = 0; index < indexes.length; index++) {
      Job.checkpoint(index);
      shapes[index] = paths.get(index).shape();
      largest.merge(
          shapes[index], index, (one, other) -> retained(other) > retained(one) ? other : one);
    }
    for (int index = 0; index < indexes.length; index++) {
      indexes[index] = largest.getOrDefault(shapes[index], index);
    }
  }

  private long retained(int index) {
    return snapshot.retained(paths.get(index).target());
  }
}
