package dev.heapql.analysis.duplicates;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.RawContent;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A concurrent hash table that gives the same group number to objects with the same content. Equal
 * hashes are confirmed by comparing the bytes.
 */
final class ContentTable {
  private static final int LOCK_STRIPES = 1 << 10;
  private static final long FREE = 0;

  /**
   * A linear-probing table of the first object with each content: half its hash, and its id plus 1.
   */
  private LongColumn slots;

  /** By object: the number of its group, from 1; or 0 if it has no copy. */
  private final IntColumn groups;

  private final Object[] locks = Stream.generate(Object::new).limit(LOCK_STRIPES).toArray();
  private final AtomicInteger groupCount = new AtomicInteger();

  private final Scratch scratch;

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  ContentTable(int objectCount, Scratch scratch) {
    this.scratch = scratch;
    this.slots = scratch.longs(1);
    this.groups = scratch.ints(objectCount);
  }

  /** Forgets the contents so far, though not their groups, and makes room for so many others. */
  void startOver(long mostEntries) {
    slots = scratch.longs(Math.toIntExact(mostEntries + mostEntries / 4 + 1));
  }

  int groupCount() {
    return groupCount.get();
  }

  /** The number of an object's group, from 0, or -1. */
  int groupOf(int id) {
    return groups.get(id) - 1;
  }

  /** The object that one with this hash will be compared with first, if there is one yet. */
  int likelyMatch(long hash) {
    return matchIn(slots.get(firstSlot(hash)), hash);
  }

  /** Prefetches the groups of some objects, for a loop that is about to add to them. */
  void prefetchGroups(int[] ids) {
    int sum = 0;
    for (int id : ids) {
      sum += groups.get(id);
    }
    prefetched = sum;
  }

  /** Inserts an object. The reader {@code other} is moved to those that it is compared with. */
  void insert(int id, long hash, RawContent content, RawContent other) {
    int slot = firstSlot(hash);
    while (slots.get(slot) != FREE
        || !occupy(slot, LongColumn.pair(LongColumn.high(hash), id + 1))) {
      int first = matchIn(slots.get(slot), hash);
      if (first != HeapObjects.NONE && other.moveTo(first) && other.isSameAs(content)) {
        groups.set(id, groupStartedBy(first));
        return;
      }
      slot = slot + 1 == slots.length() ? 0 : slot + 1;
    }
  }

  private int firstSlot(long hash) {
    return LongColumn.high(Integer.toUnsignedLong(LongColumn.low(hash)) * slots.length());
  }

  private static int matchIn(long entry, long hash) {
    return LongColumn.high(entry) == LongColumn.high(hash)
        ? LongColumn.low(entry) - 1
        : HeapObjects.NONE;
  }

  /** A slot is written once, so only writing needs the lock. */
  private boolean occupy(int slot, long entry) {
    synchronized (locks[slot % LOCK_STRIPES]) {
      boolean free = slots.get(slot) == FREE;
      if (free) {
        slots.set(slot, entry);
      }
      return free;
    }
  }

  private int groupStartedBy(int first) {
    if (groups.get(first) == 0) {
      synchronized (locks[first % LOCK_STRIPES]) {
        if (groups.get(first) == 0) {
          groups.set(first, groupCount.incrementAndGet());
        }
      }
    }
    return groups.get(first);
  }
}
