package dev.heapql.analysis.loaders;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PermanentLoaders;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.Arrays;

/**
 * Attributes the heap to class loaders. A loader's own retained size would mislead: the instance
 * that leaks it dominates it and its classes, and not the other way round. So each object counts
 * for the loader of the nearest dominator that belongs to one.
 */
final class LoaderShares {
  /** Shares are numbered from 1, in the order of the loaders. */
  private static final int NO_SHARE = 0;

  private final HeapObjects objects;
  private final Dominators dominators;
  private final int[] loaders;
  private final int[] shareOfClass;
  private final ClassSet loaderClasses;
  private final boolean[] permanent;
  private final long[] bytes;
  private final long[] instances;

  /** The loaders must be in the order of ids. */
  LoaderShares(Snapshot snapshot, int[] loaders) {
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.loaders = loaders;
    this.shareOfClass =
        snapshot.classes().all().stream().mapToInt(type -> shareOf(type.loader())).toArray();
    this.loaderClasses = snapshot.classes().subclassesOf("java.lang.ClassLoader");
    this.permanent = new boolean[loaders.length + 1];
    for (int loader : loaders) {
      permanent[shareOf(loader)] = PermanentLoaders.include(objects.classOf(loader));
    }
    this.bytes = new long[loaders.length + 1];
    this.instances = new long[loaders.length + 1];
    try (Scratch scratch = snapshot.store().scratch()) {
      IntColumn shares = scratch.ints(dominators.rankCount());
      Parallel.forBlocks(shares.length(), (from, to) -> markOwnObjects(shares, from, to));
      propagateDown(shares);
    }
  }

  long bytes(int index) {
    return bytes[index + 1];
  }

  long instances(int index) {
    return instances[index + 1];
  }

  /** An instance gets its loader's share, and a class or a loader the negative of it. */
  private void markOwnObjects(IntColumn shares, int from, int to) {
    for (int rank = Math.max(1, from); rank < to; rank++) {
      int id = dominators.nodeAt(rank);
      HeapClass represented = objects.asClass(id);
      int classIndex = objects.classIndex(id);
      if (represented != null) {
        shares.set(rank, -shareOfClass[represented.index()]);
      } else {
        shares.set(
            rank, loaderClasses.contains(classIndex) ? -shareOf(id) : shareOfClass[classIndex]);
      }
    }
  }

  private void propagateDown(IntColumn shares) {
    for (int rank = 1; rank < shares.length(); rank++) {
      Job.checkpoint(rank);
      instances[Math.max(NO_SHARE, shares.get(rank))]++;
      int own = Math.abs(shares.get(rank));
      int inherited = shares.get(dominators.dominatorRank(rank));
      // What a plugin keeps of the application's own classes would be freed with the plugin.
      boolean inherits =
          own == NO_SHARE || (permanent[own] && inherited != NO_SHARE && !permanent[inherited]);
      int share = inherits ? inherited : own;
      shares.set(rank, share);
      if (share != inherited) {
        bytes[share] += dominators.retainedAt(rank);
        bytes[inherited] -= dominators.retainedAt(rank);
      }
    }
  }

  private int shareOf(int loader) {
    return Math.max(NO_SHARE, Arrays.binarySearch(loaders, loader) + 1);
  }
}
