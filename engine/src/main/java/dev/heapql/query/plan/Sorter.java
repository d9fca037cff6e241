package dev.heapql.query.plan;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts frames, keeping only as many as a limit needs. Ties keep their order; nulls come last. */
public final class Sorter {
  private static final int LEAST_BATCH = 1024;

  private final Scalar[] keys;
  private final boolean[] descending;
  private final Values values;
  private final long limit;

  /** What to sort by. */
  public record Key(Scalar value, boolean descending) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Entry(@Nullable Object[] keys, Frame frame) {}

  public Sorter(List<Key> keys, long limit, Values values) {
    this.keys = keys.stream().map(Key::value).toArray(Scalar[]::new);
    this.descending = new boolean[keys.size()];
    for (int i = 0; i < descending.length; i++) {
      descending[i] = keys.get(i).descending();
    }
    this.limit = limit;
    this.values = values;
  }

  public List<Frame> sort(List<Iterable<Frame>> parts) {
    List<Iterable<Frame>> stretches = Projection.stretches(parts);
    ArrayList<Entry> all = new ArrayList<>();
    Parallel.map(stretches.size(), i -> best(stretches.get(i))).forEach(all::addAll);
    // The stretches are sorted runs, which this merges.
    sortAndTrim(all);
    return Rows.view(all.size(), i -> all.get(i).frame());
  }

  /**
   * Gathers entries that beat the worst one kept, and thins them out whenever they have doubled.
   */
  private List<Entry> best(Iterable<Frame> frames) {
    List<Entry> kept = new ArrayList<>();
    @Nullable Object[] candidate = new Object[keys.length];
    Entry worst = null;
    for (Frame frame : frames) {
      for (int i = 0; i < keys.length; i++) {
        candidate[i] = values.plain(keys[i].in(frame));
      }
      if (worst == null || compare(candidate, worst.keys()) < 0) {
        Memory.check(kept.size());
        kept.add(new Entry(candidate.clone(), frame.copy()));
        if (kept.size() / 2 > Math.max(limit, LEAST_BATCH)) {
          sortAndTrim(kept);
          worst = kept.get(kept.size() - 1);
        }
      }
    }
    sortAndTrim(kept);
    return kept;
  }

  private void sortAndTrim(List<Entry> entries) {
    long[] comparisons = {0};
    entries.sort(
        (a, b) -> {
          Job.checkpoint(++comparisons[0]);
          return compare(a.keys(), b.keys());
        });
    entries.subList((int) Math.min(Math.max(1, limit), entries.size()), entries.size()).clear();
  }

  private int compare(@Nullable Object[] a, @Nullable Object[] b) {
    for (int i = 0; i < a.length; i++) {
      Object x = a[i];
      Object y = b[i];
      int order =
          x == null || y == null
              ? Boolean.compare(x == null, y == null)
              : descending[i] ? Values.compare(y, x) : Values.compare(x, y);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
