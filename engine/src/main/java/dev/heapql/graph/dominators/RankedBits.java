package dev.heapql.graph.dominators;

import dev.heapql.graph.Bits;
import dev.heapql.store.LongColumn;

/** A bit vector with constant-time rank: the number of set bits before an index. */
final class RankedBits {
  /** Thirty-two bits beside the number set before them, so that either question is one read. */
  private final long[] words;

  private final int count;

  RankedBits(Bits bits) {
    this.words = new long[bits.wordCount() * 2];
    int before = 0;
    for (int i = 0; i < words.length; i++) {
      int half = (int) (bits.word(i / 2) >>> (i % 2 * Integer.SIZE));
      words[i] = LongColumn.pair(before, half);
      before += Integer.bitCount(half);
    }
    this.count = before;
  }

  int count() {
    return count;
  }

  /** One if a bit is set, else zero, for a loop that cannot afford to branch on it. */
  int bit(int index) {
    return bitIn(words[index >>> 5], index);
  }

  int rank(int index) {
    return rankIn(words[index >>> 5], index);
  }

  /** Reads the words that have the first so many of some indexes. */
  void readWords(int[] indexes, int count, long[] found) {
    for (int i = 0; i < count; i++) {
      found[i] = words[indexes[i] >>> 5];
    }
  }

  static int bitIn(long word, int index) {
    return LongColumn.low(word) >>> index & 1;
  }

  static int rankIn(long word, int index) {
    return LongColumn.high(word) + Integer.bitCount(LongColumn.low(word) & ((1 << index) - 1));
  }
}
