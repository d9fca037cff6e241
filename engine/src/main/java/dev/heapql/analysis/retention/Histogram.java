package dev.heapql.analysis.retention;

import dev.heapql.analysis.blame.Tally;
import dev.heapql.android.NativeSizes;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The class histogram: instance counts and sizes by class. */
public final class Histogram {
  private static final Comparator<Row> LARGEST_FIRST =
      Comparator.comparingLong(Row::shallow)
          .reversed()
          .thenComparing(row -> row.type().name())
          .thenComparingInt(row -> row.type().index());

  private final Snapshot snapshot;
  private final ObjectSubset members;
  private final Lazy<Int2LongMap> retainedByClass;
  private final Lazy<Int2LongMap> nativeByClass;

  private Histogram(Snapshot snapshot, ObjectSubset members) {
    this.snapshot = snapshot;
    this.members = members;
    this.retainedByClass = new Lazy<>(() -> members.retainedBy(snapshot.objects()::classIndex));
    this.nativeByClass =
        new Lazy<>(
            () ->
                NativeSizes.of(snapshot)
                    .retainedBy(members::contains, snapshot.objects()::classIndex));
  }

  /**
   * A row for each class that has an instance among the objects, largest shallow size first.
   *
   * @param objects the objects to count, reachable or not; null for those of the whole heap
   * @param includeUnreachable whether the whole heap includes what no root reaches
   */
  public static List<Row> of(
      Snapshot snapshot, @Nullable NodeSet objects, boolean includeUnreachable) {
    if (objects != null) {
      return new Histogram(snapshot, ObjectSubset.of(snapshot, objects)).rows();
    }
    WholeHeap whole = snapshot.part(WholeHeap.class, WholeHeap::new);
    return includeUnreachable ? whole.all.get() : whole.reachable.get();
  }

  /** Memoizes the rows, which are few, for the many ways in which they are filtered and sorted. */
  private static final class WholeHeap {
    final Lazy<List<Row>> all;
    final Lazy<List<Row>> reachable;

    WholeHeap(Snapshot snapshot) {
      this.all = new Lazy<>(() -> rowsWhere(snapshot, id -> true));
      this.reachable = new Lazy<>(() -> rowsWhere(snapshot, snapshot.reachability()::isReachable));
    }

    private static List<Row> rowsWhere(Snapshot snapshot, IntPredicate test) {
      return new Histogram(snapshot, ObjectSubset.where(snapshot, test)).rows();
    }
  }

  private List<Row> rows() {
    return members.byClass().values().stream()
        .map(tally -> new Row(snapshot.objects().classOf(tally.example()), tally, this))
        .sorted(LARGEST_FIRST)
        .toList();
  }

  /** The instances of one class, without those of its subclasses. */
  public static final class Row {
    private final HeapClass type;
    private final Histogram histogram;
    private final Tally tally;

    private Row(HeapClass type, Tally tally, Histogram histogram) {
      this.tally = tally;
      this.type = type;
      this.histogram = histogram;
    }

    public HeapClass type() {
      return type;
    }

    public long count() {
      return tally.count();
    }

    public long shallow() {
      return tally.bytes();
    }

    /**
     * The retained sizes of the instances that no other of them dominates. The first call computes
     * it for all rows, and needs the dominators.
     */
    public long retained() {
      return histogram.retainedByClass.get().get(type.index());
    }

    public long retainedNative() {
      return histogram.nativeByClass.get().get(type.index());
    }
  }
}
