package dev.heapql.query.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The keys that a {@code distinct} has met. An object takes one bit, so all of a large heap's stay
 * in the processor's cache. One thread at a time may add keys.
 */
public final class SeenKeys {
  private final KeyTable others;
  private final NumbersById objects;

  public SeenKeys(Arena arena) {
    this.others = new KeyTable(arena);
    this.objects = new NumbersById(arena);
  }

  /** The table for which keys must be written. */
  public KeyTable table() {
    return others;
  }

  /** Adds keys in order, and gives for each batch the indexes of those that are new. */
  public List<int[]> add(List<Keys> wave) {
    int known = others.size();
    Iterator<int[]> numbers =
        others.add(wave.stream().filter(keys -> !keys.areAllObjects()).toList()).iterator();
    List<int[]> found = new ArrayList<>();
    for (Keys keys : wave) {
      int[] newToTable =
          keys.areAllObjects() ? new int[0] : KeyTable.newAmong(numbers.next(), known);
      known += newToTable.length;
      found.add(
          keys.areAllObjects() ? newObjects(keys.words) : withoutSeenObjects(keys, newToTable));
    }
    return found;
  }

  private int[] newObjects(long[] words) {
    int[] indexes = new int[words.length];
    int count = 0;
    for (int key = 0; key < words.length; key++) {
      indexes[count] = key;
      count += objects.addBit(WordCodec.idIn(words[key]));
    }
    return Arrays.copyOf(indexes, count);
  }

  /** An object that is new to the table may have come in a batch of nothing but objects. */
  private int[] withoutSeenObjects(Keys keys, int[] indexes) {
    return Arrays.stream(indexes)
        .filter(key -> !keys.isObject(key) || objects.addBit(keys.id(key)) == 1)
        .toArray();
  }
}
