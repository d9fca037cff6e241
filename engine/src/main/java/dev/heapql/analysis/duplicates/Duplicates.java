package dev.heapql.analysis.duplicates;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.store.CountingSort;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.SparseRows;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.Arrays;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntPredicate;

/**
 * The groups of equal Strings and equal primitive arrays, the most wasted bytes first. There may be
 * millions, so they are kept in columns, and none has an object until it is read.
 */
public final class Duplicates extends AbstractList<Copies> implements RandomAccess {
  private final Snapshot snapshot;
  private final int count;
  private final long withoutContent;

  private final SparseRows members;

  /** By group: the bytes of all members but one. */
  private final LongColumn wastedBytes;

  /** The groups, in the order of the list. */
  private final IntColumn order;

  private Duplicates(Snapshot snapshot, ContentMatcher matched, Scratch kept) {
    this.snapshot = snapshot;
    this.count = matched.groupCount();
    this.withoutContent = matched.withoutContent();
    this.members = listMembers(matched, kept);
    this.wastedBytes = kept.longs(count);
    this.order = kept.ints(count);

    Parallel.forBlocks(count, (from, to) -> sumWastedBytes(matched, from, to));
    sort();
  }

  /**
   * The duplicates among some objects. A String's array counts as part of the String.
   *
   * @param snapshot what describes them
   * @param compared the view of it whose contents are compared
   */
  public static Duplicates among(Snapshot snapshot, Snapshot compared, IntPredicate included) {
    try (Scratch kept = snapshot.store().scratch();
        Scratch temporary = snapshot.store().scratch()) {
      ContentMatcher matcher = new ContentMatcher(compared, included, temporary);
      matcher.match();
      Duplicates duplicates = new Duplicates(snapshot, matcher, kept);
      kept.detach();
      return duplicates;
    }
  }

  /** The number of Strings and arrays whose content the dump lacks. */
  public long withoutContent() {
    return withoutContent;
  }

  @Override
  public int size() {
    return count;
  }

  @Override
  public Copies get(int index) {
    int group = order.get(Objects.checkIndex(index, count));
    int start = members.start(group);
    return new Copies(
        snapshot,
        members.end(group) - start,
        i -> members.value(start + i),
        wastedBytes.get(group));
  }

  private SparseRows listMembers(ContentMatcher matched, Scratch kept) {
    CountingSort.Pairs byGroup =
        into ->
            (from, to) -> {
              for (int id = from; id < to; id++) {
                int group = matched.groupOf(id);
                if (group >= 0) {
                  into.add(group, id);
                }
              }
            };
    return CountingSort.sort(count, snapshot.objects().count(), byGroup, kept);
  }

  /** Equal Strings may already share an array, as they do after the JVM's own deduplication. */
  private void sumWastedBytes(ContentMatcher matched, int from, int to) {
    Sizes sizes = snapshot.sizes();
    NamedField array = snapshot.objects().field("value");
    for (int group = from; group < to; group++) {
      int start = members.start(group);
      int end = members.end(group);
      long arrays = 0;
      int owner = HeapObjects.NONE;
      for (int index = start; index < end; index++) {
        Job.checkpoint(index);
        if (matched.ownsArray(members.value(index))) {
          owner = members.value(index);
          arrays++;
        }
      }
      long ofArrays = arrays < 2 ? 0 : (arrays - 1) * sizes.shallow(array.reference(owner));
      wastedBytes.set(group, (end - start - 1) * sizes.shallow(members.value(start)) + ofArrays);
    }
  }

  /** Group numbers depend on thread timing, so ties are broken by their first members. */
  private void sort() {
    for (int group = 0; group < count; group++) {
      order.set(group, group);
    }
    Arrays.quickSort(0, count, this::compare, this::swap);
  }

  private int compare(int left, int right) {
    Job.checkpoint(left);
    int one = order.get(left);
    int other = order.get(right);
    int byBytes = Long.compare(wastedBytes.get(other), wastedBytes.get(one));
    return byBytes != 0
        ? byBytes
        : Integer.compare(members.value(members.start(one)), members.value(members.start(other)));
  }

  private void swap(int left, int right) {
    int group = order.get(left);
    order.set(left, order.get(right));
    order.set(right, group);
  }
}
