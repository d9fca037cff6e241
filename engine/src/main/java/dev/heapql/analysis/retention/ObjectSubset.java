package dev.heapql.analysis.retention;

import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A set of objects to aggregate: by iterating over it if it is sparse, else by a parallel scan. */
final class ObjectSubset {
  /** Testing an object for membership costs about this many times less than sorting it. */
  private static final int TESTS_PER_SORTED_MEMBER = 32;

  private final Snapshot snapshot;
  private final IntPredicate contains;
  private final @Nullable NodeSet sparse;

  private ObjectSubset(Snapshot snapshot, IntPredicate contains, @Nullable NodeSet sparse) {
    this.snapshot = snapshot;
    this.contains = contains;
    this.sparse = sparse;
  }

  static ObjectSubset of(Snapshot snapshot, NodeSet objects) {
    boolean areFew = objects.size() <= snapshot.objects().count() / TESTS_PER_SORTED_MEMBER;
    return new ObjectSubset(snapshot, objects::contains, areFew ? objects : null);
  }

  static ObjectSubset where(Snapshot snapshot, IntPredicate test) {
    return new ObjectSubset(snapshot, test, null);
  }

  boolean contains(int id) {
    return contains.test(id);
  }

  /** By class index, the members with their shallow sizes. */
  Long2ObjectMap<Tally> byClass() {
    if (sparse != null) {
      int[] ids = sparse.toArray();
      return Tallies.scanBatches(
          ids.length, (from, to, into) -> tally(Arrays.copyOfRange(ids, from, to), into));
    }
    return Tallies.scanBatches(
        snapshot.objects().count(), (from, to, into) -> tally(membersBetween(from, to), into));
  }

  private int[] membersBetween(int from, int to) {
    int[] ids = new int[to - from];
    int count = 0;
    for (int id = from; id < to; id++) {
      ids[count] = id;
      count += contains.test(id) ? 1 : 0;
    }
    return count == ids.length ? ids : Arrays.copyOf(ids, count);
  }

  private void tally(int[] ids, Tallies into) {
    int[] classes = snapshot.objects().classIndexes(ids);
    long[] sizes = snapshot.sizes().shallow(ids);
    for (int i = 0; i < ids.length; i++) {
      into.of(classes[i]).add(ids[i], sizes[i]);
    }
  }

  /** By group, the retained sizes of the members that no other member of that group dominates. */
  Int2LongMap retainedBy(IntUnaryOperator groupOf) {
    Supplier<MinimumRetainedSizes> newSums = () -> new MinimumRetainedSizes(snapshot, groupOf);
    List<MinimumRetainedSizes> parts = new ArrayList<>();
    if (sparse != null) {
      parts.add(newSums.get().addAll(sparse));
    } else {
      long places = snapshot.dominators().reachableCount();
      int shares = Math.min(Job.current().threads(), Parallel.blocks((int) places));
      IntUnaryOperator start = share -> 1 + (int) (places * share / shares);
      parts.addAll(
          Parallel.map(
              shares,
              share ->
                  newSums
                      .get()
                      .addPlaces(start.applyAsInt(share), start.applyAsInt(share + 1), contains)));
      parts.add(newSums.get().addUnreachable(contains));
    }
    Int2LongOpenHashMap totals = new Int2LongOpenHashMap(2);
    parts.forEach(part -> part.addTo(totals));
    return totals;
  }
}
