package dev.heapql.analysis.growth;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.model.Snapshot;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.work.Parallel;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two dumps of one program. Objects move, so none is matched with another: they are
 * counted by their class and by the end of their path.
 */
public final class Growth {
  /** These grow with any variable that a thread sets, and say nothing of whose it is. */
  private static final Set<String> THREAD_LOCAL_MAPS =
      Set.of("Thread.threadLocals", "Thread.inheritableThreadLocals");

  private static final Comparator<Change> LARGEST_FIRST =
      Comparator.comparingLong(Change::shallowDelta)
          .thenComparingLong(Change::countDelta)
          .reversed()
          .thenComparing(Change::holder)
          .thenComparing(Change::className);

  private final Snapshot snapshot;
  private final HolderHistogram before;
  private final HolderHistogram now;

  private Growth(Snapshot snapshot, HolderHistogram before, HolderHistogram now) {
    this.snapshot = snapshot;
    this.before = before;
    this.now = now;
  }

  /** Each holder and class whose objects differ in number or size, the most grown first. */
  public static List<Change> between(
      Snapshot baseline, Snapshot current, boolean includesUnreachable) {
    List<Snapshot> dumps = List.of(baseline, current);
    List<HolderHistogram> counts =
        Parallel.map(2, i -> new HolderHistogram(dumps.get(i), includesUnreachable));
    return new Growth(current, counts.get(0), counts.get(1)).changes();
  }

  private List<Change> changes() {
    return Stream.concat(now.groups().stream(), before.groups().stream())
        .distinct()
        .map(Change::new)
        .filter(change -> change.countDelta() != 0 || change.shallowDelta() != 0)
        .sorted(LARGEST_FIRST)
        .toList();
  }

  /** How the objects of one class and one holder changed. */
  public final class Change {
    private final HolderHistogram.Group group;
    private final Tally earlier;
    private final Tally later;

    private Change(HolderHistogram.Group group) {
      this.group = group;
      this.earlier = before.of(group);
      this.later = now.of(group);
    }

    public String holder() {
      return group.holder();
    }

    public String className() {
      return group.className();
    }

    public long count() {
      return later.count();
    }

    public long shallow() {
      return later.bytes();
    }

    public long countDelta() {
      return later.count() - earlier.count();
    }

    public long shallowDelta() {
      return later.bytes() - earlier.bytes();
    }

    /** One of the objects in the later dump, if any is left. */
    public int example() {
      return later.example();
    }

    public @Nullable Trace path() {
      return count() == 0 ? null : Traces.of(snapshot).traceTo(example()).orElse(null);
    }

    /**
     * The outermost holder on the example's path that grew along with these objects: the list that
     * gained entries, rather than a field of each entry. Null if they did not grow.
     */
    public @Nullable String cause() {
      if (countDelta() <= 0) {
        return shallowDelta() > 0 ? holder() : null;
      }
      return new Blame(snapshot)
          .ancestorsOf(example())
          // How a class is held does not explain what its static fields hold.
          .takeWhile(id -> id == example() || snapshot.objects().asClass(id) == null)
          .mapToObj(now::holderOf)
          .takeWhile(outer -> outer.equals(holder()) || grewProportionally(outer))
          .filter(outer -> !THREAD_LOCAL_MAPS.contains(outer))
          .reduce(holder(), (inner, outer) -> outer);
    }

    /** Whether a holder gained at least half as much as this, in objects or in proportion. */
    private boolean grewProportionally(String outer) {
      long gained = now.heldBy(outer) - before.heldBy(outer);
      double newShare = (double) gained / now.heldBy(outer);
      return 2 * gained >= countDelta() || 2 * newShare >= (double) countDelta() / count();
    }
  }
}
