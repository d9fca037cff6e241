package dev.heapql.analysis.duplicates;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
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

  /** By group: where its members start, with one more for the end of the last. */
  private final IntColumn starts;

  private final IntColumn members;

  /** By group: the bytes of all members but one. */
  private final LongColumn wastedBytes;

  /** The groups, in the order of the list. */
  private final IntColumn order;

  private Duplicates(Snapshot snapshot, ContentMatcher matched, Scratch kept) {
    this.snapshot = snapshot;
    this.count = matched.groupCount();
    this.withoutContent = matched.withoutContent();
    this.starts = kept.ints(count + 1);
    this.wastedBytes = kept.longs(count);
    this.order = kept.ints(count);
    this.members = kept.ints(countMembers(matched));
    listMembers(matched);
    sumWastedBytes(matched);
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
    int start = starts.get(group);
    return new Copies(
        snapshot,
        starts.get(group + 1) - start,
        i -> members.get(start + i),
        wastedBytes.get(group));
  }

  /** Leaves the end of each group in {@link #starts}, and counts the members of all. */
  private int countMembers(ContentMatcher matched) {
    int objectCount = snapshot.objects().count();
    for (int id = 0; id < objectCount; id++) {
      Job.checkpoint(id);
      int group = matched.groupOf(id);
      if (group >= 0) {
        starts.getAndAdd(group, 1);
      }
    }
    for (int group = 1; group <= count; group++) {
      starts.getAndAdd(group, starts.get(group - 1));
    }
    return starts.get(count);
  }

  /** Fills each group from its end, which leaves its start in {@link #starts}. */
  private void listMembers(ContentMatcher matched) {
    for (int id = snapshot.objects().count() - 1; id >= 0; id--) {
      Job.checkpoint(id);
      int group = matched.groupOf(id);
      if (group >= 0) {
        members.set(starts.getAndAdd(group, -1) - 1, id);
      }
    }
  }

  /** Equal Strings may already share an array, as they do after the JVM's own deduplication. */
  private void sumWastedBytes(ContentMatcher matched) {
    Sizes sizes = snapshot.sizes();
    NamedField array = snapshot.objects().field("value");
    for (int group = 0; group < count; group++) {
      int start = starts.get(group);
      int end = starts.get(group + 1);
      long arrays = 0;
      int owner = HeapObjects.NONE;
      for (int index = start; index < end; index++) {
        Job.checkpoint(index);
        if (matched.ownsArray(members.get(index))) {
          owner = members.get(index);
          arrays++;
        }
      }
      long ofArrays = arrays < 2 ? 0 : (arrays - 1) * sizes.shallow(array.reference(owner));
      wastedBytes.set(group, (end - start - 1) * sizes.shallow(members.get(start)) + ofArrays);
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
        : Integer.compare(members.get(starts.get(one)), members.get(starts.get(other)));
  }

  private void swap(int left, int right) {
    int group = order.get(left);
    order.set(left, order.get(right));
    order.set(right, group);
  }
}
