package dev.heapql.query.memory;

import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;

/**
 * The part of a {@link KeyTable} that one thread writes: open addressing with linear probing.
 *
 * <pre>
 * slots    0, or the low half of a key's hash and the offset of its record plus one
 * records  for each key: its length in words and its number plus one (0 until it has one), then its words
 * </pre>
 */
final class KeyShard {
  private static final int FIRST_SLOTS = 8;

  private final Arena arena;
  private final PagedLongs records;
  private PagedLongs slots;
  private long count;

  /** Takes what is read only to bring it into the cache, lest the JIT drop the reads. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  KeyShard(Arena arena) {
    this.arena = arena;
    this.records = arena.longs();
    this.slots = arena.longs(FIRST_SLOTS);
  }

  int find(Keys keys, int key) {
    long slot = slots.get(probe(keys, key));
    return slot == 0 ? KeyTable.ABSENT : LongColumn.low(records.get(offsetIn(slot))) - 1;
  }

  /** Adds a key if it is new. Gives its number, or the complement of its offset if it has none. */
  private long place(Keys keys, int key) {
    long index = probe(keys, key);
    long slot = slots.get(index);
    if (slot != 0) {
      int numberPlusOne = LongColumn.low(records.get(offsetIn(slot)));
      return numberPlusOne != 0 ? numberPlusOne - 1L : ~offsetIn(slot);
    }
    int offset = MemoryLimits.rowCount(records.size());
    records.add(LongColumn.pair(keys.end(key) - keys.start(key), 0));
    records.addAll(keys.words, keys.start(key), keys.end(key));
    slots.set(index, LongColumn.pair((int) keys.hash(key), offset + 1));
    if (++count * 2 > slots.size()) {
      rehash();
    }
    return ~(long) offset;
  }

  /**
   * {@linkplain #place Places} some keys. Their slots and records are fetched first, so that the
   * cache misses overlap.
   */
  void placeAll(Keys keys, int[] own, long[] places) {
    long mask = slots.size() - 1;
    long sum = 0;
    for (int key : own) {
      sum += slots.get((int) keys.hash(key) & mask);
    }
    long[] likely = new long[own.length];
    for (int i = 0; i < own.length; i++) {
      int hash = (int) keys.hash(own[i]);
      likely[i] = Math.max(0, offsetIn(slots.get(nextWithHash(hash, hash))));
    }
    for (int i = 0; count > 0 && i < own.length; i++) {
      long last = Math.min(records.size() - 1, likely[i] + keys.end(own[i]) - keys.start(own[i]));
      sum += records.get(likely[i]) + records.get(last);
    }
    prefetched = sum;
    for (int key : own) {
      places[key] = place(keys, key);
    }
  }

  /**
   * The number of a key that was {@linkplain #placeAll placed}. If it has none, it gets the next.
   */
  int numberAt(long place, int next) {
    if (place >= 0) {
      return (int) place;
    }
    long header = records.get(~place);
    if (LongColumn.low(header) != 0) {
      return LongColumn.low(header) - 1;
    }
    records.set(~place, header + next + 1);
    return next;
  }

  void release() {
    records.release();
    slots.release();
  }

  /** The index of the slot that has the key, or of the empty one where it belongs. */
  private long probe(Keys keys, int key) {
    int hash = (int) keys.hash(key);
    long index = nextWithHash(hash, hash);
    while (slots.get(index) != 0 && !isAt(offsetIn(slots.get(index)), keys, key)) {
      index = nextWithHash(hash, index + 1);
    }
    return index;
  }

  /** The first slot from an index on, going round, that is empty or has a hash. */
  private long nextWithHash(int hash, long from) {
    long mask = slots.size() - 1;
    for (long index = from & mask; ; index = (index + 1) & mask) {
      long slot = slots.get(index);
      if (slot == 0 || LongColumn.high(slot) == hash) {
        return index;
      }
    }
  }

  private boolean isAt(long offset, Keys keys, int key) {
    int start = keys.start(key);
    int length = keys.end(key) - start;
    if (LongColumn.high(records.get(offset)) != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (records.get(offset + 1 + i) != keys.words[start + i]) {
        return false;
      }
    }
    return true;
  }

  private void rehash() {
    PagedLongs larger = arena.longs(2 * slots.size());
    long mask = larger.size() - 1;
    for (long old = 0; old < slots.size(); old++) {
      Job.checkpoint(old);
      long slot = slots.get(old);
      if (slot != 0) {
        long index = LongColumn.high(slot) & mask;
        while (larger.get(index) != 0) {
          index = (index + 1) & mask;
        }
        larger.set(index, slot);
      }
    }
    slots.release();
    slots = larger;
  }

  private static long offsetIn(long slot) {
    return LongColumn.low(slot) - 1L;
  }
}
