package dev.heapql.analysis.blame;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Objects;

/**
 * Tells which threads are using an object on behalf of the application. Only the locals of its
 * methods count, and of those that they have called: a pool's worker does not use the pool.
 */
public final class ThreadUse {
  /** As from a row to its cache: the entry, its node, the table and a wrapper or two. */
  private static final int MOST_HOPS_INSIDE = 8;

  private final Blame blame;
  private final Holders holders;
  private final Int2ObjectMap<IntSet> threadsByLocal = new Int2ObjectOpenHashMap<>();

  private ThreadUse(Snapshot snapshot) {
    this.blame = new Blame(snapshot);
    this.holders = Holders.of(snapshot);
    Threads threads = Threads.of(snapshot);
    for (Root root : snapshot.roots().all()) {
      Job.checkpoint(root.object());
      if (root.heldByThread() && threads.applicationCallOver(root) != null) {
        threadsByLocal
            .computeIfAbsent(root.object(), absent -> new IntLinkedOpenHashSet(1))
            .add(root.thread());
      }
    }
  }

  public static ThreadUse of(Snapshot snapshot) {
    return snapshot.part(ThreadUse.class, ThreadUse::new);
  }

  /** The one thread that has a hold on an object, or else {@link HeapObjects#NONE}. */
  public int onlyUserOf(int id) {
    IntSet threads = withHoldOn(id);
    return threads.size() == 1 ? threads.iterator().nextInt() : HeapObjects.NONE;
  }

  /** The threads that have a hold on an object, or on a part of it. */
  public int[] usersOf(int id) {
    IntSet users = new IntRBTreeSet(withHoldOn(id));
    if (!holders.isBoundary(id)) {
      threadsByLocal.forEach(
          (local, threads) -> {
            Job.checkpoint(local);
            if (blame.ancestorsOf(local).limit(MOST_HOPS_INSIDE).anyMatch(outer -> outer == id)) {
              users.addAll(threads);
            }
          });
    }
    return users.toIntArray();
  }

  /** Those that have, in a local, the nearest object on its path that any has. */
  private IntSet withHoldOn(int id) {
    return blame
        .ancestorsOf(id)
        .takeWhile(outer -> !holders.isBoundary(outer))
        .mapToObj(threadsByLocal::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(IntSet.of());
  }
}
