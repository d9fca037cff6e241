package dev.heapql.hprof;

import java.util.Arrays;

/**
 * A copy of a stretch of a dump, which is overwritten by the dump's own offsets. What falls outside
 * the stretch is ignored, so a record of gigabytes can be changed a piece at a time.
 */
public final class CopiedBytes {
  private final byte[] bytes;
  private final long from;
  private final long to;

  /** What to add to an offset in the dump to get its index in the bytes. */
  private final long shift;

  CopiedBytes(byte[] bytes, int index, long from, long to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    this.shift = index - from;
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  public void zero(long start, long end) {
    long first = Math.max(start, from);
    long last = Math.min(end, to);
    if (first < last) {
      Arrays.fill(bytes, (int) (first + shift), (int) (last + shift), (byte) 0);
    }
  }

  public void putByte(long offset, int value) {
    if (offset >= from && offset < to) {
      bytes[(int) (offset + shift)] = (byte) value;
    }
  }
}
