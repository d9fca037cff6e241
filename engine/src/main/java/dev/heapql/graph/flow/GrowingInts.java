package dev.heapql.graph.flow;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;

/** A growable array of ints in scratch space. */
final class GrowingInts {
  private static final int FIRST_CAPACITY = 1 << 10;

  private final Scratch scratch;
  private IntColumn values;
  private int capacity = FIRST_CAPACITY;
  private int size;

  GrowingInts(Scratch scratch) {
    this.scratch = scratch;
    this.values = scratch.ints(capacity);
  }

  int size() {
    return size;
  }

  int get(int index) {
    return values.get(index);
  }

  void set(int index, int value) {
    values.set(index, value);
  }

  void add(int value) {
    if (size == capacity) {
      grow();
    }
    values.set(size++, value);
  }

  private void grow() {
    capacity = (int) Math.min(Integer.MAX_VALUE, 2L * capacity);
    IntColumn larger = scratch.ints(capacity);
    for (int i = 0; i < size; i++) {
      larger.set(i, values.get(i));
    }
    values = larger;
  }
}
