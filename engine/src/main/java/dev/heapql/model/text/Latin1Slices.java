package dev.heapql.model.text;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import java.nio.charset.StandardCharsets;

/** Where in the dump the characters of some Strings are, for those that have a byte for each. */
public final class Latin1Slices {
  static final int NO_SLICE = -1;

  private final Hprof hprof;
  private final long[] offsets;
  private final int[] lengths;

  Latin1Slices(Hprof hprof, long[] offsets, int[] lengths) {
    this.hprof = hprof;
    this.offsets = offsets;
    this.lengths = lengths;
  }

  public int size() {
    return lengths.length;
  }

  public boolean has(int index) {
    return lengths[index] != NO_SLICE;
  }

  public int length(int index) {
    return lengths[index];
  }

  public String text(int index) {
    return new String(hprof.bytes(offsets[index], lengths[index]), StandardCharsets.ISO_8859_1);
  }

  /** Up to eight characters from a position on, with the first in the lowest byte. */
  public long word(int index, int from) {
    int missing = Math.max(0, from + Long.BYTES - lengths[index]);
    // Near the end it reads back into the array's header, since the file may end with the text.
    long bytes = hprof.value(offsets[index] + from - missing, BasicType.LONG);
    return Long.reverseBytes(bytes) >>> (missing * Byte.SIZE);
  }

  /** Some of them, in any order. A negative index gives no slice. */
  public Latin1Slices gather(int[] indexes) {
    Latin1Slices some = new Latin1Slices(hprof, new long[indexes.length], new int[indexes.length]);
    for (int i = 0; i < indexes.length; i++) {
      some.offsets[i] = indexes[i] < 0 ? 0 : offsets[indexes[i]];
      some.lengths[i] = indexes[i] < 0 ? NO_SLICE : lengths[indexes[i]];
    }
    return some;
  }
}
