package dev.heapql.graph;

import dev.heapql.store.LongColumn;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.StageWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntConsumer;

/**
 * A bit set of fixed size. Threads may set bits at once if they are in different blocks of 64, or
 * {@linkplain #addAtomically atomically}.
 */
public final class Bits {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] words;
  private final int size;

  public Bits(int size) {
    this.words = new long[(int) ((size + 63L) >>> 6)];
    this.size = size;
  }

  /** Reads all that {@link #write} wrote. */
  public static Bits read(LongColumn written) {
    Bits bits = new Bits(written.length() * Long.SIZE);
    written.copyTo(0, bits.words);
    return bits;
  }

  public boolean get(int index) {
    return (words[index >>> 6] & 1L << index) != 0;
  }

  /** Sets a bit if it is set in another. Branch-free. */
  public void copyIfSet(Bits other, int index) {
    words[index >>> 6] |= other.words[index >>> 6] & 1L << index;
  }

  public void set(int index) {
    words[index >>> 6] |= 1L << index;
  }

  public void clear(int index) {
    words[index >>> 6] &= ~(1L << index);
  }

  /** Sets a bit, and tells whether it was clear. */
  public boolean add(int index) {
    boolean added = !get(index);
    if (added) {
      set(index);
    }
    return added;
  }

  /** As {@link #add}. Of threads that race for a bit, one is told that it was clear. */
  public boolean addAtomically(int index) {
    long bit = 1L << index;
    return ((long) WORD.getAndBitwiseOr(words, index >>> 6, bit) & bit) == 0;
  }

  /** Clears a block of 64 bits, and returns what they were. */
  public long takeWord(int index) {
    return words[index] == 0 ? 0 : (long) WORD.getAndSet(words, index, 0L);
  }

  /**
   * A copy of another size. Bits are added or dropped at the end, and dropped ones must be clear.
   */
  public Bits copy(int newSize) {
    Bits copy = new Bits(newSize);
    System.arraycopy(words, 0, copy.words, 0, Math.min(words.length, copy.words.length));
    return copy;
  }

  void addAll(Bits other) {
    for (int word = 0; word < Math.min(words.length, other.words.length); word++) {
      words[word] |= other.words[word];
    }
  }

  public void removeAll(Bits other) {
    for (int word = 0; word < words.length; word++) {
      words[word] &= ~other.words[word];
    }
  }

  public int wordCount() {
    return words.length;
  }

  public long word(int index) {
    return words[index];
  }

  /** The first set bit from {@code from} on, or -1. */
  public int next(int from) {
    long mask = -1L << from;
    for (int word = from >>> 6; word < words.length; word++) {
      long bits = words[word] & mask;
      if (bits != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
      mask = -1L;
    }
    return -1;
  }

  /** The last set bit up to {@code from}, or -1. */
  public int previous(int from) {
    long mask = -1L >>> ~from;
    for (int word = from >> 6; word >= 0; word--) {
      long bits = words[word] & mask;
      if (bits != 0) {
        return (word + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
      }
      mask = -1L;
    }
    return -1;
  }

  /** Visits the indexes of the bits that have a value. The range starts at a multiple of 64. */
  void forEach(int from, int to, boolean value, IntConsumer action) {
    for (int first = from; first < to; first += Long.SIZE) {
      long word = value ? words[first >>> 6] : ~words[first >>> 6];
      long inRange = to - first < Long.SIZE ? (1L << (to - first)) - 1 : -1L;
      for (long bits = word & inRange; bits != 0; bits &= bits - 1) {
        action.accept(first + Long.numberOfTrailingZeros(bits));
      }
    }
  }

  /** The indexes of the set bits, of which there must be so many. */
  int[] toArray(int count) {
    int[] indexes = new int[count];
    int[] filled = {0};
    forEach(0, size, true, index -> indexes[filled[0]++] = index);
    return indexes;
  }

  public int count() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  public void write(StageWriter stage, String name) {
    stage.put(name, words);
  }

  /** Writes a set in which long runs are clear, 32 bits to a value. */
  public void pack(StageWriter stage, String name) {
    stage.pack(
        name,
        2 * words.length,
        half -> words[half / 2] >>> (half % 2 * Integer.SIZE) & 0xFFFF_FFFFL);
  }

  /** Reads a bit of what {@link #pack} wrote. */
  public static boolean get(PackedColumn packed, int index) {
    return (packed.getInt(index >>> 5) & 1 << index) != 0;
  }

  /** Reads a bit of what {@link #write} wrote. */
  public static boolean get(LongColumn written, int index) {
    return (written.get(index >>> 6) & 1L << index) != 0;
  }
}
