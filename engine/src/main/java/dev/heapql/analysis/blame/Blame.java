package dev.heapql.analysis.blame;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks an object's shortest path back toward its GC root, to attribute the object to a field. */
public final class Blame {
  /** A path may be millions long, and what lies further up than this says little of its end. */
  private static final int MAX_ANCESTORS = 1000;

  /** For more objects than this, the index of holders is cheaper than a walk up from each. */
  private static final int MAX_WITHOUT_INDEX = 10_000;

  private static final int BATCH = 256;

  private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

  private final HeapObjects objects;
  private final PathTree tree;
  private final Holders holders;
  private final Containers containers;

  public Blame(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.tree = snapshot.pathTree();
    this.holders = Holders.of(snapshot);
    this.containers = Containers.of(snapshot);
  }

  /** An object, and then those before it on its path, the nearest first. */
  public IntStream ancestorsOf(int id) {
    return IntStream.iterate(id, at -> at != PathForest.NONE, tree::parentOf).limit(MAX_ANCESTORS);
  }

  /**
   * The holder of more than half of some objects, if there is one. Threads whose names differ in a
   * number count as one.
   */
  public @Nullable String majorityHolder(PrimitiveIterator.OfInt ids, long count) {
    if (count > MAX_WITHOUT_INDEX) {
      holders.index();
    }
    Object2LongOpenHashMap<String> votes = new Object2LongOpenHashMap<>(2);
    for (long left = count; left > 0; left -= BATCH) {
      Job.checkpoint();
      int[] batch = new int[(int) Math.min(BATCH, left)];
      for (int i = 0; i < batch.length; i++) {
        batch[i] = ids.nextInt();
      }
      for (Holder holder : holders.of(batch)) {
        // addTo gives the votes before this one.
        if (holder != null && votes.addTo(holder.stableName(), 1) == count / 2) {
          return holder.stableName();
        }
      }
    }
    return null;
  }

  /** The field that has the ThreadLocal with whose value an object would be freed, if any. */
  public @Nullable Holder threadLocalRetaining(int id, Dominators dominators) {
    return IntStream.iterate(id, at -> at != Dominators.NONE, dominators::dominator)
        .limit(MAX_ANCESTORS)
        .filter(this::isThreadLocalEntry)
        .map(objects.field("referent")::reference)
        .mapToObj(holders::ofThreadLocal)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean isThreadLocalEntry(int id) {
    return objects.classOf(id).name().equals(THREAD_LOCAL_ENTRY);
  }

  /** The collection that a node, a table or a backing map is part of; else the object itself. */
  public int enclosingCollection(int id) {
    int whole = id;
    for (int steps = 0; steps < MAX_ANCESTORS; steps++) {
      int outer = tree.parentOf(whole);
      if (outer == PathForest.NONE
          || !containers.isPartOf(objects.classOf(whole), objects.classOf(outer))) {
        break;
      }
      whole = outer;
    }
    return whole;
  }
}
