package dev.heapql.query.memory;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/**
 * A number for each of some objects, in an array by id. Only the blocks of it that are used exist,
 * so that a few objects take little room, and all of them four bytes each.
 */
final class NumbersById {
  private static final int BLOCK_BITS = 9;
  private static final int BLOCK = 1 << BLOCK_BITS;
  private static final int NO_BLOCK = -1;

  /** Each number plus one, so that 0 is absence. */
  private final PagedInts numbers;

  /** Where in {@link #numbers} each block of ids starts. The id of null is in block -1. */
  private final Int2IntOpenHashMap starts = new Int2IntOpenHashMap(0);

  // Neighbouring rows mostly have neighbouring objects.
  private int lastBlock = Integer.MIN_VALUE;
  private int lastStart;

  NumbersById(Arena arena) {
    this.numbers = arena.ints();
    starts.defaultReturnValue(NO_BLOCK);
  }

  /** The number of an object, or {@link KeyTable#ABSENT}. */
  int get(int id) {
    int start = starts.get(id >> BLOCK_BITS);
    return start == NO_BLOCK ? KeyTable.ABSENT : numbers.get(start + (id & (BLOCK - 1))) - 1;
  }

  /** The number of an object, which is the given one if it had none. */
  int putIfAbsent(int id, int number) {
    int index = indexOf(id);
    int known = numbers.get(index);
    if (known != 0) {
      return known - 1;
    }
    numbers.set(index, number + 1);
    return number;
  }

  /** For one that is used as a set, with 32 objects to a number: 1 if the object is new, else 0. */
  int addBit(int id) {
    int index = indexOf(id >> 5);
    int bits = numbers.get(index);
    numbers.set(index, bits | 1 << id);
    return (~bits >>> id) & 1;
  }

  void release() {
    numbers.release();
  }

  private int indexOf(int id) {
    if (id >> BLOCK_BITS != lastBlock) {
      moveTo(id >> BLOCK_BITS);
    }
    return lastStart + (id & (BLOCK - 1));
  }

  private void moveTo(int block) {
    lastBlock = block;
    lastStart = starts.get(block);
    if (lastStart == NO_BLOCK) {
      lastStart = numbers.size();
      numbers.growTo((long) lastStart + BLOCK);
      starts.put(block, lastStart);
    }
  }
}
