package dev.heapql.query.memory;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;

/**
 * The values of each group, in the order of their rows, for an aggregate that needs them all. One
 * thread adds them, and then any number may read.
 *
 * <p>The values that one batch gave one group are a <i>run</i>. Each run links to the one before it
 * of the same group.
 */
public final class GroupedValues {
  private final ColumnStore values;
  private final PagedInts runStarts;

  // Both hold the number of a run plus one, so that 0 is none.
  private final PagedInts previousRun;
  private final PagedInts lastRunOfGroup;

  /**
   * The values of one batch without its nulls, ordered by the batch's own groups.
   *
   * @param ends where the values of each of those groups end
   */
  @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
  public record Runs(Vector values, int[] ends) {

    public static Runs of(Vector values, RowGroups groups) {
      int[] ends = new int[groups.count()];
      int[] present = RowNumbers.where(values.size(), row -> !values.isNull(row));
      return new Runs(values.gather(groups.sortByGroup(present, ends)), ends);
    }

    /** For one value, or null, from each group. */
    public static Runs ofOneEach(Vector values) {
      int[] ends = new int[values.size()];
      for (int group = 0; group < ends.length; group++) {
        ends[group] = (group == 0 ? 0 : ends[group - 1]) + (values.isNull(group) ? 0 : 1);
      }
      return new Runs(
          values.gather(RowNumbers.where(ends.length, group -> !values.isNull(group))), ends);
    }

    public int start(int group) {
      return group == 0 ? 0 : ends[group - 1];
    }
  }

  public GroupedValues(Arena arena) {
    this.values = new ColumnStore(arena);
    this.runStarts = arena.ints();
    this.previousRun = arena.ints();
    this.lastRunOfGroup = arena.ints();
  }

  /** Adds the runs of a batch, given the number that each of its groups has among all. */
  public void add(Runs runs, int[] groupNumbers) {
    for (int local = 0; local < groupNumbers.length; local++) {
      if (runs.ends()[local] > runs.start(local)) {
        int group = groupNumbers[local];
        lastRunOfGroup.growTo(group + 1L);
        previousRun.add(lastRunOfGroup.get(group));
        runStarts.add(values.size() + runs.start(local));
        lastRunOfGroup.set(group, runStarts.size());
      }
    }
    if (runs.values().size() > 0) {
      values.append(runs.values());
    }
  }

  /** The number of values in all groups. */
  public int size() {
    return values.size();
  }

  public boolean isEmpty(int group) {
    return group >= lastRunOfGroup.size() || lastRunOfGroup.get(group) == 0;
  }

  /** Visits the values of a group, in order. */
  public void forEach(int group, Consumer<Object> action) {
    if (isEmpty(group)) {
      return;
    }
    IntArrayList runs = new IntArrayList(2);
    for (int run = lastRunOfGroup.get(group); run != 0; run = previousRun.get(run - 1)) {
      runs.add(run - 1);
    }
    while (!runs.isEmpty()) {
      int run = runs.popInt();
      int end = run + 1 < runStarts.size() ? runStarts.get(run + 1) : values.size();
      for (int row = runStarts.get(run); row < end; row++) {
        Job.checkpoint(row);
        action.accept(requireNonNull(values.get(row)));
      }
    }
  }
}
