package dev.heapql.analysis.blame;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** A concurrent bit set over objects, by which threads count a shared object only once. */
public final class AtomicBits {
  private final AtomicIntegerArray words;

  public AtomicBits(int objectCount) {
    this.words = new AtomicIntegerArray(objectCount / Integer.SIZE + 1);
  }

  /** Atomic test-and-set: sets an object's bit, and tells whether it was clear. */
  public boolean trySet(int id) {
    int bit = 1 << id;
    int before = words.getAndAccumulate(id / Integer.SIZE, bit, (word, added) -> word | added);
    return (before & bit) == 0;
  }

  public boolean get(int id) {
    return (words.get(id / Integer.SIZE) & (1 << id)) != 0;
  }
}
