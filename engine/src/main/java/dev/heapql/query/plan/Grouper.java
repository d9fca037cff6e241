package dev.heapql.query.plan;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups frames. Each group comes out as its first frame, in which the keys can be computed again,
 * with its aggregates in one more slot.
 */
public final class Grouper {
  private static final Object NO_KEY = true;

  private final Scalar[] keys;
  private final Aggregation[] aggregations;
  private final int slot;
  private final Values values;

  /** The aggregates of a group. A result is computed when it is first read, as some are dear. */
  private static final class Group {
    private final Table table;
    private final int number;
    private final @Nullable Object[] results;

    Group(Table table, int number, int aggregates) {
      this.table = table;
      this.number = number;
      this.results = new Object[aggregates];
    }

    @Nullable Object result(int index) {
      Accumulator accumulator = table.accumulator(number, index);
      synchronized (accumulator) {
        if (results[index] == null) {
          results[index] = accumulator.result();
        }
        return results[index];
      }
    }
  }

  public Grouper(List<Scalar> keys, List<Aggregation> aggregations, int slot, Values values) {
    this.keys = keys.toArray(Scalar[]::new);
    this.aggregations = aggregations.toArray(Aggregation[]::new);
    this.slot = slot;
    this.values = values;
  }

  /** An aggregate of the group that a frame stands for. */
  public static @Nullable Object result(Frame frame, int slot, int index) {
    return ((Group) requireNonNull(frame.get(slot))).result(index);
  }

  /** The groups in the order of their first rows. Without keys there is always exactly one. */
  public Iterable<Frame> group(List<Iterable<Frame>> parts, Frame outer) {
    List<Iterable<Frame>> stretches = Projection.stretches(parts);
    List<Table> tables = Parallel.map(stretches.size(), i -> fill(stretches.get(i)));
    Table merged = tables.isEmpty() ? new Table() : tables.get(0);
    for (int i = 1; i < tables.size(); i++) {
      // Taken out of the list, so that each table's memory is free before the next is merged.
      merged.absorb(tables.set(i, merged));
    }
    if (merged.size() == 0 && keys.length == 0) {
      merged.groupOf(NO_KEY, outer);
    }
    List<Frame> groups = Rows.view(merged.size(), merged::frameOf);
    // With a part for each group, threads share the work of their results.
    return merged.accumulators.stream().anyMatch(Accumulator::isDear)
        ? new Rows.Split<>(Rows.view(groups.size(), i -> groups.subList(i, i + 1)))
        : groups;
  }

  private Table fill(Iterable<Frame> frames) {
    Table table = new Table();
    Object lastKey = null;
    int group = 0;
    long rows = 0;
    for (Frame frame : frames) {
      Memory.check(rows++);
      Object key = keyOf(frame);
      if (!key.equals(lastKey)) {
        group = table.groupOf(key, frame);
        lastKey = key;
      }
      table.accumulate(group, frame);
    }
    return table;
  }

  private Object keyOf(Frame frame) {
    if (keys.length <= 1) {
      return keys.length == 0 ? NO_KEY : keyOf(keys[0], frame);
    }
    Object[] parts = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      parts[i] = keyOf(keys[i], frame);
    }
    return Arrays.asList(parts);
  }

  private Object keyOf(Scalar key, Frame frame) {
    return values.key(key.in(frame), key.type().byIdentity());
  }

  /** Groups by their numbers. There may be millions, so they are kept in columns. */
  private final class Table {
    private final KeySet numbers = new KeySet();
    private final ValueList groupKeys = new ValueList();
    private final FrameList firstFrames = new FrameList();

    /** Those of the first group, then those of the second, and so on. */
    private final List<Accumulator> accumulators = new ArrayList<>();

    int size() {
      return firstFrames.size();
    }

    /** The number of a key's group, which the frame begins if there is none yet. */
    int groupOf(Object key, Frame frame) {
      int group = numbers.numberFor(key);
      if (group == size()) {
        begin(key, frame);
        for (Aggregation aggregation : aggregations) {
          accumulators.add(aggregation.start().get());
        }
      }
      return group;
    }

    void accumulate(int group, Frame frame) {
      for (int i = 0; i < aggregations.length; i++) {
        Object value = aggregations[i].input().in(frame);
        if (value != null) {
          accumulator(group, i).add(value);
        }
      }
    }

    void absorb(Table later) {
      for (int theirs = 0; theirs < later.size(); theirs++) {
        Job.checkpoint(theirs);
        absorb(later, theirs);
      }
    }

    private void absorb(Table later, int theirs) {
      Object key = requireNonNull(later.groupKeys.get(theirs));
      int group = numbers.numberFor(key);
      boolean isNew = group == size();
      if (isNew) {
        begin(key, later.firstFrames.get(theirs));
      }
      for (int i = 0; i < aggregations.length; i++) {
        if (isNew) {
          accumulators.add(later.accumulator(theirs, i));
        } else {
          accumulator(group, i).merge(later.accumulator(theirs, i));
        }
      }
    }

    private void begin(Object key, Frame frame) {
      groupKeys.add(key);
      firstFrames.add(frame);
    }

    Accumulator accumulator(int group, int aggregate) {
      return accumulators.get(group * aggregations.length + aggregate);
    }

    Frame frameOf(int group) {
      Frame frame = firstFrames.get(group, slot + 1);
      frame.set(slot, new Group(this, group, aggregations.length));
      return frame;
    }
  }
}
