package dev.heapql.model.threads;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.threads.Waits.Answer;
import dev.heapql.model.threads.Waits.Unknown;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads the blockers that the classes of {@code java.util.concurrent} park threads on. */
final class Synchronizers {
  private static final String LOCKS = "java.util.concurrent.locks.";
  private static final String READ_WRITE_SYNC = LOCKS + "ReentrantReadWriteLock$Sync";

  /** Each of these parks threads on the object in its field {@code sync}, of its class Sync. */
  private static final List<String> WRAPPERS =
      List.of(
          LOCKS + "ReentrantLock",
          LOCKS + "ReentrantReadWriteLock",
          "java.util.concurrent.CountDownLatch",
          "java.util.concurrent.Semaphore");

  private final HeapObjects objects;

  /** By the name of a Sync class, the wrapper of each of its instances. */
  private final Map<String, Lazy<Int2IntMap>> wrappers;

  private final Map<Integer, IntSet> queuedThreads = new ConcurrentHashMap<>();

  /** It reads counts, which the view without secrets hides, and gives only objects. */
  Synchronizers(Snapshot withSecrets) {
    this.objects = withSecrets.objects();
    this.wrappers =
        WRAPPERS.stream()
            .collect(
                Collectors.toMap(name -> name + "$Sync", name -> new Lazy<>(() -> bySync(name))));
  }

  /** The lock, latch or semaphore that a blocker is the inner part of; or else the blocker. */
  int publicObjectOf(int blocker) {
    for (HeapClass type : objects.classOf(blocker).lineage()) {
      Lazy<Int2IntMap> bySync = wrappers.get(type.name());
      if (bySync != null) {
        return bySync.get().getOrDefault(blocker, blocker);
      }
    }
    return blocker;
  }

  /**
   * What a parked thread really waits for. A signal moves it from a condition's queue to the lock's
   * without waking it, so its blocker is still the condition.
   */
  int afterSignal(int thread, int blocker) {
    HeapClass type = objects.classOf(blocker);
    if (!type.isA(LOCKS + "AbstractQueuedSynchronizer$ConditionObject")
        && !type.isA(LOCKS + "AbstractQueuedLongSynchronizer$ConditionObject")) {
      return blocker;
    }
    int sync = objects.field("this$0").reference(blocker);
    return queuedThreads.computeIfAbsent(sync, this::threadsQueuedAt).contains(thread)
        ? sync
        : blocker;
  }

  Answer ownerOf(int blocker) {
    HeapClass type = objects.classOf(blocker);
    if (type.isA(LOCKS + "AbstractOwnableSynchronizer")) {
      Answer exclusive = threadIn(blocker, "exclusiveOwnerThread");
      return exclusive.equals(Answer.NOTHING) && type.isA(READ_WRITE_SYNC)
          ? onlyReaderOf(blocker)
          : exclusive;
    }
    if (type.isA("java.util.concurrent.FutureTask")) {
      return threadIn(blocker, "runner");
    }
    return type.isA(LOCKS + "StampedLock") ? Answer.unknown(Unknown.HOLDERS) : Answer.NOTHING;
  }

  /**
   * The upper half of the state counts the read holds, and the lock names only its first reader.
   */
  private Answer onlyReaderOf(int sync) {
    NamedField state = objects.field("state");
    if (!state.isIn(sync)
        || !(objects.staticValue(READ_WRITE_SYNC, "SHARED_SHIFT") instanceof Long shift)) {
      return Answer.unknown(Unknown.LAYOUT);
    }
    long holds = (state.number(sync, 0) >>> shift) & ((1L << shift) - 1);
    if (holds == 0) {
      return Answer.NOTHING;
    }
    int first = objects.field("firstReader").reference(sync);
    return first != NONE && objects.field("firstReaderHoldCount").number(sync, 0) == holds
        ? Answer.of(first)
        : Answer.unknown(Unknown.HOLDERS);
  }

  private Answer threadIn(int blocker, String name) {
    NamedField field = objects.field(name);
    return field.isIn(blocker)
        ? Answer.of(field.reference(blocker))
        : Answer.unknown(Unknown.LAYOUT);
  }

  /** From the tail, as a node's link to the one before it is set first. */
  private IntSet threadsQueuedAt(int sync) {
    IntSet nodes = new IntOpenHashSet();
    IntSet threads = new IntOpenHashSet();
    int node = objects.field("tail").reference(sync);
    while (node != NONE && nodes.add(node)) {
      Job.checkpoint(nodes.size());
      threads.add(objects.field("waiter", "thread").reference(node));
      node = objects.field("prev").reference(node);
    }
    return threads;
  }

  private Int2IntMap bySync(String wrapperClass) {
    NamedField sync = objects.field("sync");
    Int2IntMap found = new Int2IntOpenHashMap();
    for (int wrapper : objects.instancesOf(wrapperClass)) {
      found.put(sync.reference(wrapper), wrapper);
    }
    return found;
  }
}
