package dev.heapql.analysis.suspects;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2LongRBTreeMap;
import it.unimi.dsi.fastutil.ints.Int2LongSortedMap;
import java.util.PrimitiveIterator;

/** Finds the last object that is on the paths to most of a group's bytes. */
final class AccumulationPoint {
  /** A larger group is sampled, at even steps of bytes. */
  private static final int SAMPLES = 512;

  private AccumulationPoint() {}

  /** {@link HeapObjects#NONE} if the paths do not meet. */
  static int of(DominatorComponent group, Snapshot snapshot) {
    PathForest forest = snapshot.pathTree().forest();
    Int2LongSortedMap bytesAt = sample(group, snapshot);
    long total = bytesAt.values().longStream().sum();
    // Parents have lower positions, so all below a position has reached it before it moves on.
    while (!bytesAt.isEmpty()) {
      int position = bytesAt.lastIntKey();
      long bytes = bytesAt.remove(position);
      if (2 * bytes > total) {
        return forest.node(position);
      }
      int nextOccupied = bytesAt.isEmpty() ? PathForest.NONE : bytesAt.lastIntKey();
      do {
        Job.checkpoint(position);
        position = forest.parent(position);
      } while (position > nextOccupied);
      if (position != PathForest.NONE) {
        bytesAt.mergeLong(position, bytes, Long::sum);
      }
    }
    return HeapObjects.NONE;
  }

  /** By position in the path forest, the bytes that a member stands for. */
  private static Int2LongSortedMap sample(DominatorComponent group, Snapshot snapshot) {
    PathTree tree = snapshot.pathTree();
    Dominators dominators = snapshot.dominators();
    long step = group.members.count() <= SAMPLES ? 0 : group.members.bytes() / SAMPLES;
    Int2LongSortedMap bytesAt = new Int2LongRBTreeMap();
    long passed = 0;
    for (PrimitiveIterator.OfInt ids = group.memberIds().iterator(); ids.hasNext(); ) {
      int id = ids.nextInt();
      passed += dominators.retained(id);
      if (passed >= step) {
        bytesAt.put(tree.positionOf(id), passed);
        passed = 0;
      }
    }
    return bytesAt;
  }
}
