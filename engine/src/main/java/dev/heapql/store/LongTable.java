package dev.heapql.store;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * An open-addressing hash table from longs to positive longs. It is stored in a column, and so
 * needs no loading. Consecutive keys get consecutive slots where they can, which avoids cache
 * misses.
 *
 * <p>Slot i is the elements 2i and 2i + 1: a key, and its value or {@link #ABSENT}. The number of
 * slots is a power of two, and a key is first looked for in the slot that its low bits name.
 */
public final class LongTable {
  public static final long ABSENT = 0;

  private final LongColumn slots;
  private final int mask;

  /** Wraps a column of {@link #columnLength} elements, zeroed or filled by an earlier table. */
  public LongTable(LongColumn slots) {
    this.slots = slots;
    this.mask = slots.length() / 2 - 1;
  }

  public static int columnLength(int entries) {
    int slots = Integer.highestOneBit(entries + entries / 2 + 1) * 2;
    return slots * 2;
  }

  public long get(long key) {
    int home = (int) key & mask;
    return slots.get((slots.get(home * 2) == key ? home : find(key)) * 2 + 1);
  }

  public void put(long key, long value) {
    int slot = find(key);
    slots.set(slot * 2, key);
    slots.set(slot * 2 + 1, value);
  }

  /** In no particular order. */
  public LongStream values() {
    return IntStream.rangeClosed(0, mask)
        .mapToLong(slot -> slots.get(slot * 2 + 1))
        .filter(value -> value != ABSENT);
  }

  private int find(long key) {
    int slot = (int) key & mask;
    while (slots.get(slot * 2) != key && slots.get(slot * 2 + 1) != ABSENT) {
      // Double hashing: each key has its own odd stride, which avoids clustering.
      slot = (slot + (LongColumn.high(key * 0x9E3779B97F4A7C15L) | 1)) & mask;
    }
    return slot;
  }
}
