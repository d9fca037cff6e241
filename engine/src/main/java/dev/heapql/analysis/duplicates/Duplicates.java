package dev.heapql.analysis.duplicates;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.store.CountingSort;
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

  /** By group: its range in {@link #members}. */
  private final CountingSort starts;

  private final IntColumn members;

  /** By group: the bytes of all members but one. */
  private final LongColumn wastedBytes;

  /** The groups, in the order of the list. */
  private final IntColumn order;

  private Duplicates(Snapshot snapshot, ContentMatcher matched, Scratch kept) {
    this.snapshot = snapshot;
    this.count = matched.groupCount();
    this.withoutContent = matched.withoutContent();
    this.starts = new CountingSort(kept.ints(CountingSort.columnLength(count)));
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
    int start = starts.start(group);
    return new Copies(
        snapshot, starts.end(group) - start, i -> members.get(start + i), wastedBytes.get(group));
  }

  private int countMembers(ContentMatcher matched) {
    int objectCount = snapshot.objects().count();
    for (int id = 0; id < objectCount; id++) {
      Job.checkpoint(id);
      int group = matched.groupOf(id);
      if (group >= 0) {
        starts.count(group, 1);
      }
    }
    return starts.computeOffsets();
  }

  private void listMembers(ContentMatcher matched) {
    int objectCount = snapshot.objects().count();
    for (int id = 0; id < objectCount; id++) {
      Job.checkpoint(id);
      int group = matched.groupOf(id);
      if (group >= 0) {
        members.set(starts.nextSlot(group), id);
      }
    }
  }

  /** Equal Strings may already share an array, as they do after the JVM's own deduplication. */
  private void sumWastedBytes(ContentMatcher matched) {
    Sizes sizes = snapshot.sizes();
    NamedField array = snapshot.objects().field("value");
    for (int group = 0; group < count; group++) {
      int start = starts.start(group);
      int end = starts.end(group);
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
        : Integer.compare(members.get(starts.start(one)), members.get(starts.start(other)));
  }

  private void swap(int left, int right) {
    int group = order.get(left);
    order.set(left, order.get(right));
    order.set(right, group);
  }
}
