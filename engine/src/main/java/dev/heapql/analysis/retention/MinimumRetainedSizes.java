package dev.heapql.analysis.retention;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Sums, by group, the retained sizes of objects that no other object of their group dominates. That
 * is a lower bound on what the group retains. It takes them in preorder of the dominator tree,
 * where each subtree is contiguous.
 */
final class MinimumRetainedSizes {
  /** The groups of so many objects are read at once, so that the cache misses overlap. */
  private static final int BATCH = 256;

  private static final int NO_MEMBER = -1;

  private final Snapshot snapshot;
  private final Dominators dominators;
  private final DominatorTree tree;
  private final IntUnaryOperator groupOf;
  private final Int2ObjectMap<Sum> sums = new Int2ObjectOpenHashMap<>(2);

  private static final class Sum {
    long bytes;

    /** The place after all that is counted already. */
    int countedUntil;
  }

  /** Groups are numbered from 0. */
  MinimumRetainedSizes(Snapshot snapshot, IntUnaryOperator groupOf) {
    this.snapshot = snapshot;
    this.dominators = snapshot.dominators();
    this.tree = snapshot.dominatorTree();
    this.groupOf = groupOf;
  }

  MinimumRetainedSizes addAll(NodeSet objects) {
    int[] places =
        objects
            .map(tree.placeCount(), id -> tree.placeOf(id) == 0 ? NO_MEMBER : tree.placeOf(id))
            .toArray();
    for (int place : places) {
      int id = tree.nodeAt(place);
      add(groupOf.applyAsInt(id), place, id);
    }
    if (places.length < objects.size()) {
      objects.stream().filter(id -> tree.placeOf(id) == 0).forEach(this::addAlone);
    }
    return this;
  }

  /** Adds the members in a range of places, but for those that a member before it dominates. */
  MinimumRetainedSizes addPlaces(int from, int to, IntPredicate isMember) {
    skipWhatIsDominatedFromBefore(from, isMember);
    for (int first = from; first < to; first += BATCH) {
      Job.checkpoint();
      addBatch(first, tree.nodesAt(first, Math.min(to, first + BATCH)), isMember);
    }
    return this;
  }

  private void addBatch(int firstPlace, int[] ids, IntPredicate isMember) {
    int[] groups = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      groups[i] = isMember.test(ids[i]) ? groupOf.applyAsInt(ids[i]) : NO_MEMBER;
    }
    for (int i = 0; i < ids.length; i++) {
      if (groups[i] != NO_MEMBER) {
        add(groups[i], firstPlace + i, ids[i]);
      }
    }
  }

  MinimumRetainedSizes addUnreachable(IntPredicate isMember) {
    snapshot.reachability().unreachable().filter(isMember).forEach(this::addAlone);
    return this;
  }

  void addTo(Int2LongOpenHashMap totals) {
    sums.int2ObjectEntrySet().forEach(sum -> totals.addTo(sum.getIntKey(), sum.getValue().bytes));
  }

  private void skipWhatIsDominatedFromBefore(int place, IntPredicate isMember) {
    int above = dominators.dominator(tree.nodeAt(place));
    for (int climbed = 0; above != Dominators.NONE; climbed++) {
      Job.checkpoint(climbed);
      if (isMember.test(above)) {
        sumOf(groupOf.applyAsInt(above)).countedUntil = tree.endOf(tree.placeOf(above));
      }
      above = dominators.dominator(above);
    }
  }

  private void add(int group, int place, int id) {
    Sum sum = sumOf(group);
    if (place >= sum.countedUntil) {
      sum.bytes += dominators.retained(id);
      sum.countedUntil = place + tree.sizeOf(id);
    }
  }

  private void addAlone(int unreachable) {
    sumOf(groupOf.applyAsInt(unreachable)).bytes += snapshot.sizes().shallow(unreachable);
  }

  private Sum sumOf(int group) {
    Sum sum = sums.get(group);
    if (sum == null) {
      sum = new Sum();
      sums.put(group, sum);
    }
    return sum;
  }
}
