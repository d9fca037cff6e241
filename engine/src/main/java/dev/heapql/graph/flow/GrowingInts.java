package dev.heapql.graph.flow;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import java.util.Arrays;

/**
 * A growable array of ints. Most networks are small, so its beginning is on the Java heap. The rest
 * is in scratch space, in segments that double in size and are never copied.
 */
final class GrowingInts {
  private static final int FIRST_CAPACITY = 1 << 8;
  private static final int MOST_ON_HEAP = 1 << 18;

  private final Scratch scratch;
  private int[] beginning = new int[FIRST_CAPACITY];

  /** By the number of leading zeros of the indexes that each holds. */
  private final IntColumn[] segments = new IntColumn[Integer.SIZE];

  private int size;

  GrowingInts(Scratch scratch) {
    this.scratch = scratch;
  }

  int size() {
    return size;
  }

  int get(int index) {
    return index < beginning.length ? beginning[index] : segmentOf(index).get(offsetOf(index));
  }

  void set(int index, int value) {
    if (index < beginning.length) {
      beginning[index] = value;
    } else {
      segmentOf(index).set(offsetOf(index), value);
    }
  }

  void add(int value) {
    if (size >= beginning.length && offsetOf(size) == 0) {
      doubleCapacity();
    }
    set(size++, value);
  }

  private void doubleCapacity() {
    if (size < MOST_ON_HEAP) {
      beginning = Arrays.copyOf(beginning, 2 * size);
    } else {
      segments[Integer.numberOfLeadingZeros(size)] = scratch.ints(size);
    }
  }

  private IntColumn segmentOf(int index) {
    return segments[Integer.numberOfLeadingZeros(index)];
  }

  private static int offsetOf(int index) {
    return index - Integer.highestOneBit(index);
  }
}
