package dev.heapql.query.plan;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups frames. Each group comes out as its first frame, in which the keys can be computed again,
 * with its aggregates in one more slot.
 */
public final class Grouper {
  private final Scalar[] keys;
  private final Aggregation[] aggregations;
  private final int slot;
  private final Values values;

  /** The aggregates of a group. A result is computed when it is first read, as some are dear. */
  private static final class Group {
    private static final Object PENDING = new Object();

    private final Frame frame;
    private final Accumulator[] accumulators;
    private final @Nullable Object[] results;

    private Group(Frame frame, Aggregation[] aggregations) {
      this.frame = frame;
      this.accumulators = new Accumulator[aggregations.length];
      this.results = new Object[aggregations.length];
      for (int i = 0; i < aggregations.length; i++) {
        accumulators[i] = aggregations[i].start().get();
        results[i] = PENDING;
      }
    }

    synchronized @Nullable Object result(int index) {
      if (results[index] == PENDING) {
        results[index] = accumulators[index].result();
      }
      return results[index];
    }

    private Group merge(Group later) {
      for (int i = 0; i < accumulators.length; i++) {
        accumulators[i].merge(later.accumulators[i]);
      }
      return this;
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
  public List<Frame> group(List<Iterable<Frame>> parts, Frame outer) {
    List<Iterable<Frame>> stretches = Projection.stretches(parts);
    List<Map<Object, Group>> tables = Parallel.map(stretches.size(), i -> fill(stretches.get(i)));
    Map<Object, Group> merged = tables.isEmpty() ? new LinkedHashMap<>() : tables.get(0);
    long steps = 0;
    for (Map<Object, Group> later : tables.subList(Math.min(1, tables.size()), tables.size())) {
      for (Map.Entry<Object, Group> entry : later.entrySet()) {
        Memory.check(steps++);
        merged.merge(entry.getKey(), entry.getValue(), Group::merge);
      }
      later.clear();
    }
    if (merged.isEmpty() && keys.length == 0) {
      return List.of(newGroup(outer).frame);
    }
    return merged.values().stream().map(group -> group.frame).toList();
  }

  private Map<Object, Group> fill(Iterable<Frame> frames) {
    Map<Object, Group> groups = new LinkedHashMap<>();
    Object lastKey = null;
    Group group = null;
    long rows = 0;
    for (Frame frame : frames) {
      Memory.check(rows++);
      Object key = keyOf(frame);
      if (group == null || !key.equals(lastKey)) {
        group = groups.get(key);
        lastKey = key;
      }
      if (group == null) {
        group = newGroup(frame);
        groups.put(key, group);
      }
      accumulate(group, frame);
    }
    return groups;
  }

  private void accumulate(Group group, Frame frame) {
    for (int i = 0; i < aggregations.length; i++) {
      Object value = aggregations[i].input().in(frame);
      if (value != null) {
        group.accumulators[i].add(value);
      }
    }
  }

  private Group newGroup(Frame first) {
    Group group = new Group(first.copy(slot + 1), aggregations);
    group.frame.set(slot, group);
    return group;
  }

  private Object keyOf(Frame frame) {
    if (keys.length <= 1) {
      return keys.length == 0 ? List.of() : keyOf(keys[0], frame);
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
}
