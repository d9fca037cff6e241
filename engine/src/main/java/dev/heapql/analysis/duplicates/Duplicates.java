package dev.heapql.analysis.duplicates;

import dev.heapql.graph.Bits;
import dev.heapql.model.RawContent;
import dev.heapql.model.Sizes;
import dev.heapql.model.Snapshot;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import java.util.AbstractList;
import java.util.Objects;
import java.util.function.IntPredicate;

/**
 * The groups of equal Strings and equal primitive arrays, the most bytes to be won first. There may
 * be millions, so they are kept in columns, and none has an object until it is read.
 */
public final class Duplicates extends AbstractList<Copies> implements java.util.RandomAccess {
  private final Snapshot snapshot;
  private final int count;
  private final long withoutContent;

  /** By group: where its members start, with one more for the end of the last. */
  private final IntColumn starts;

  private final IntColumn members;

  /** By group: the bytes of all members but the largest. */
  private final LongColumn spare;

  /** The groups, in the order of the list. */
  private final IntColumn order;

  private Duplicates(Snapshot snapshot, ContentMatcher matched, Scratch kept, Scratch passing) {
    this.snapshot = snapshot;
    this.count = matched.groupCount();
    this.withoutContent = matched.withoutContent();
    this.starts = kept.ints(count + 1);
    this.spare = kept.longs(count);
    this.order = kept.ints(count);
    this.members = kept.ints(measure(matched, passing.longs(count)));
    listMembers(matched);
    sort();
  }

  /** The duplicates among some objects. A String's array counts as part of the String. */
  public static Duplicates among(Snapshot snapshot, IntPredicate included) {
    try (Scratch kept = snapshot.store().scratch();
        Scratch passing = snapshot.store().scratch()) {
      ContentMatcher matcher = new ContentMatcher(snapshot, included, passing);
      matcher.match();
      Duplicates duplicates = new Duplicates(snapshot, matcher, kept, passing);
      kept.detach();
      return duplicates;
    }
  }

  /** The number of Strings and arrays whose content the dump lacks, or may have blanked. */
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
        snapshot, starts.get(group + 1) - start, i -> members.get(start + i), spare.get(group));
  }

  /** Sums the bytes of each group, leaves its end in {@link #starts}, and counts all members. */
  private int measure(ContentMatcher matched, LongColumn largest) {
    Weigher weigher = new Weigher(snapshot);
    int objectCount = snapshot.objects().count();
    for (int id = 0; id < objectCount; id++) {
      Job.checkpoint(id);
      int group = matched.groupOf(id);
      if (group >= 0) {
        long bytes = weigher.weigh(id);
        starts.getAndAdd(group, 1);
        spare.set(group, spare.get(group) + Math.min(bytes, largest.get(group)));
        largest.set(group, Math.max(bytes, largest.get(group)));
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

  /** Groups were numbered in a race, so ties go by their first members. */
  private void sort() {
    for (int group = 0; group < count; group++) {
      order.set(group, group);
    }
    it.unimi.dsi.fastutil.Arrays.quickSort(0, count, this::compare, this::swap);
  }

  private int compare(int left, int right) {
    Job.checkpoint(left);
    int one = order.get(left);
    int other = order.get(right);
    int byBytes = Long.compare(spare.get(other), spare.get(one));
    return byBytes != 0
        ? byBytes
        : Integer.compare(members.get(starts.get(one)), members.get(starts.get(other)));
  }

  private void swap(int left, int right) {
    int group = order.get(left);
    order.set(left, order.get(right));
    order.set(right, group);
  }

  /** Counts an array once, though Strings share it, as they do after the JVM's deduplication. */
  private static final class Weigher {
    private final Sizes sizes;
    private final RawContent content;
    private final Bits counted;

    Weigher(Snapshot snapshot) {
      this.sizes = snapshot.sizes();
      this.content = new RawContent(snapshot);
      this.counted = new Bits(snapshot.objects().count());
    }

    long weigh(int id) {
      content.moveTo(id);
      int array = content.array();
      boolean ownsArray = array != id && content.fillsArray() && counted.add(array);
      return sizes.shallow(id) + (ownsArray ? sizes.shallow(array) : 0);
    }
  }
}
