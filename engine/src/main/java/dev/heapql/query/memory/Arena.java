package dev.heapql.query.memory;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of one run of a plan, whose pages all go back to the budget when it ends. Making one
 * costs next to nothing until an array needs a page, so a subquery can have one for each row.
 */
public final class Arena implements AutoCloseable {
  private final MemoryBudget budget;
  private final @Nullable Arena parent;

  /** What holds pages: arrays, and the arenas of subqueries. Guarded by this. */
  private volatile @Nullable Set<Runnable> releases;

  private @Nullable Runnable inParent;

  private final AtomicLong longsReserved = new AtomicLong();

  public Arena(MemoryBudget budget) {
    this(budget, null);
  }

  private Arena(MemoryBudget budget, @Nullable Arena parent) {
    this.budget = budget;
    this.parent = parent;
  }

  /** An arena that ends with this one, unless it is closed before. */
  public Arena child() {
    return new Arena(budget, this);
  }

  /** How much of the Java heap the whole query may keep. */
  public long budgetBytes() {
    return budget.bytes();
  }

  /** An empty array. */
  public PagedLongs longs() {
    return new PagedLongs(this);
  }

  /** An array of so many zeros. */
  public PagedLongs longs(long size) {
    PagedLongs longs = longs();
    longs.growTo(size);
    return longs;
  }

  /** An empty array. */
  public PagedInts ints() {
    return new PagedInts(longs());
  }

  /** Whether there is anything for {@link #close} to give back. */
  public boolean holdsPages() {
    return releases != null;
  }

  /** The room that its own arrays have ever taken, in pages or not. */
  public long bytesReserved() {
    return longsReserved.get() * Long.BYTES;
  }

  @Override
  public void close() {
    if (releases != null) {
      takeReleases().forEach(Runnable::run);
    }
  }

  MemoryBudget budget() {
    return budget;
  }

  void countReserved(long longs) {
    longsReserved.addAndGet(longs);
  }

  /** Adds something to do, once, when it is closed. */
  public synchronized void onClose(Runnable release) {
    Set<Runnable> known = releases;
    if (known == null) {
      known = new HashSet<>();
      releases = known;
      if (parent != null) {
        inParent = this::close;
        parent.onClose(inParent);
      }
    }
    known.add(release);
  }

  synchronized void forget(Runnable release) {
    if (releases != null) {
      releases.remove(release);
    }
  }

  private synchronized Set<Runnable> takeReleases() {
    Set<Runnable> taken = Objects.requireNonNullElse(releases, Set.of());
    releases = null;
    if (parent != null && inParent != null) {
      parent.forget(inParent);
    }
    return taken;
  }
}
