package dev.heapql.query.memory;

import dev.heapql.query.vector.LongVector;

/**
 * What some keys range over. With no key but null, the least is above the greatest.
 *
 * @param anyBits the bits that are set in any of them
 */
record KeyRange(long least, long greatest, long anyBits, boolean hasNulls) {
  static KeyRange of(LongVector keys) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    long anyBits = 0;
    long[] values = keys.values();
    for (int row = 0; row < values.length; row++) {
      if (!keys.isNull(row)) {
        least = Math.min(least, values[row]);
        greatest = Math.max(greatest, values[row]);
        anyBits |= values[row];
      }
    }
    return new KeyRange(least, greatest, anyBits, keys.hasNulls());
  }

  KeyRange with(KeyRange other) {
    return new KeyRange(
        Math.min(least, other.least),
        Math.max(greatest, other.greatest),
        anyBits | other.anyBits,
        hasNulls || other.hasNulls);
  }

  /** Sizes and addresses are multiples of eight. */
  int firstBit() {
    return Long.numberOfTrailingZeros(anyBits);
  }

  int endBit() {
    return least > greatest ? 0 : Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
  }

  /** Of each key's distance from the one that comes first, 32 bits. All nulls get the same. */
  int[] bitsOf(LongVector keys, boolean descending, int shift) {
    long[] values = keys.values();
    int[] bits = new int[values.length];
    for (int row = 0; row < bits.length; row++) {
      long distance = descending ? greatest - values[row] : values[row] - least;
      bits[row] = (int) (distance >>> shift);
    }
    return bits;
  }
}
