package dev.heapql.analysis.blame;

import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Objects;
import java.util.stream.IntStream;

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
  private final IntSet atWork = new IntOpenHashSet();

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
        atWork.add(root.thread());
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

  /** The threads that have a hold on any of some objects, or on a part of one. */
  public int[] usersOf(NodeSet objects) {
    IntSet users = new IntRBTreeSet();
    objects.stream().peek(Job::checkpoint).forEach(id -> addUsers(id, users));
    threadsByLocal.forEach(
        (local, threads) -> {
          Job.checkpoint(local);
          if (asFarAsHub(local).limit(MOST_HOPS_INSIDE).anyMatch(objects::contains)) {
            users.addAll(threads);
          }
        });
    return users.toIntArray();
  }

  /** What only a thread's stack or fields reach is that thread's, whoever's code is running. */
  private void addUsers(int id, IntSet users) {
    users.addAll(withHoldOn(id));
    Holder holder = holders.of(id);
    if (holder != null && holder.thread() != HeapObjects.NONE && holder.thread() != id) {
      users.add(holder.thread());
    }
  }

  /** Those that have, in a local, the nearest object on its path that any has. */
  private IntSet withHoldOn(int id) {
    return asFarAsHub(id)
        .mapToObj(threadsByLocal::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseGet(() -> boundTo(id));
  }

  /** Frameworks bind a transaction's resources to its thread, in a ThreadLocal. */
  private IntSet boundTo(int id) {
    int[] above = blame.ancestorsOf(id).filter(holders::isBoundary).limit(2).toArray();
    boolean isBound =
        above.length == 2 && blame.isThreadLocalEntry(above[0]) && atWork.contains(above[1]);
    return isBound ? IntSet.of(above[1]) : IntSet.of();
  }

  /** An object and those before it on its path, up to a class, a thread or another hub. */
  private IntStream asFarAsHub(int id) {
    return blame.ancestorsOf(id).takeWhile(outer -> !holders.isBoundary(outer));
  }
}
