package dev.heapql.analysis.loaders;

import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PermanentLoaders;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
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
  private final DominatorTree tree;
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
    this.tree = snapshot.dominatorTree();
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
      IntColumn shares = scratch.ints(tree.placeCount());
      Parallel.forBlocks(shares.length(), (from, to) -> markOwnObjects(shares, from, to));
      propagateDown(shares, scratch.stack(tree.placeCount()));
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
    for (int place = Math.max(1, from); place < to; place++) {
      int id = tree.nodeAt(place);
      HeapClass represented = objects.asClass(id);
      int classIndex = objects.classIndex(id);
      if (represented != null) {
        shares.set(place, -shareOfClass[represented.index()]);
      } else {
        shares.set(
            place, loaderClasses.contains(classIndex) ? -shareOf(id) : shareOfClass[classIndex]);
      }
    }
  }

  /** The stack has a pair for each dominator at which the share changes: its end, and its share. */
  private void propagateDown(IntColumn shares, LongStack enclosing) {
    enclosing.push(LongColumn.pair(shares.length(), NO_SHARE));
    for (int place = 1; place < shares.length(); place++) {
      Job.checkpoint(place);
      while (LongColumn.high(enclosing.peek()) <= place) {
        enclosing.pop();
      }
      instances[Math.max(NO_SHARE, shares.get(place))]++;
      int own = Math.abs(shares.get(place));
      int inherited = LongColumn.low(enclosing.peek());
      // What a plugin keeps of the application's own classes would be freed with the plugin.
      boolean inherits =
          own == NO_SHARE || (permanent[own] && inherited != NO_SHARE && !permanent[inherited]);
      if (!inherits && own != inherited) {
        enclosing.push(LongColumn.pair(tree.endOf(place), own));
        long retained = dominators.retained(tree.nodeAt(place));
        bytes[own] += retained;
        bytes[inherited] -= retained;
      }
    }
  }

  private int shareOf(int loader) {
    return Math.max(NO_SHARE, Arrays.binarySearch(loaders, loader) + 1);
  }
}
