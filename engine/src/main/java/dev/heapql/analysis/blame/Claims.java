package dev.heapql.analysis.blame;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Lets threads settle which of them counts an object that several others refer to. */
public final class Claims {
  private final AtomicIntegerArray words;

  public Claims(int objectCount) {
    this.words = new AtomicIntegerArray(objectCount / Integer.SIZE + 1);
  }

  /** Claims an object, and tells whether this was the first claim. */
  public boolean claim(int id) {
    int bit = 1 << id;
    int before = words.getAndAccumulate(id / Integer.SIZE, bit, (word, added) -> word | added);
    return (before & bit) == 0;
  }

  public boolean isClaimed(int id) {
    return (words.get(id / Integer.SIZE) & (1 << id)) != 0;
  }
}
