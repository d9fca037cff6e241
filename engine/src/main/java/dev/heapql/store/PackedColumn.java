package dev.heapql.store;

import java.util.Objects;

/**
 * A read-only column of numbers, each in as few bits as its neighbours allow. Most columns of the
 * index hold ids or offsets that lie near each other, and shrink to a third.
 *
 * <p>It is frame-of-reference encoding: the values of a frame are stored as their distances from
 * its least, all in one width. The table of frames is small enough for the CPU's cache, so a read
 * still costs one miss.
 *
 * <pre>
 * long                the number of values
 * long[2 * frames]    for each 128 values: their least; then the offset in bits of the first,
 *                     times 64, plus the width
 * byte[]              the distances, least significant bit first
 * </pre>
 */
public final class PackedColumn {
  static final int FRAME_BITS = 7;
  static final int FRAME = 1 << FRAME_BITS;
  static final int WIDTH_BITS = 6;

  private final Region bytes;
  private final LongColumn frames;
  private final int length;

  PackedColumn(Region bytes) {
    this.bytes = bytes;
    this.frames = bytes.asLongs();
    this.length = (int) frames.get(0);
  }

  /** Where in the file, counted in longs, the frame of a value is described. */
  static int frameOf(int index) {
    return 1 + 2 * (index >>> FRAME_BITS);
  }

  public int length() {
    return length;
  }

  public long get(int index) {
    int frame = frameOf(Objects.checkIndex(index, length));
    long location = frames.get(frame + 1);
    return frames.get(frame) + distanceAt(bitOf(index, location), widthIn(location));
  }

  public int getInt(int index) {
    return (int) get(index);
  }

  public int[] intsBetween(int from, int to) {
    int[] values = new int[to - from];
    copyTo(from, values.length, values);
    return values;
  }

  public long[] gather(int[] indexes) {
    long[] values = new long[indexes.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(indexes[i]);
    }
    return values;
  }

  /** The indexes of a scan are consecutive, and their values are unpacked a frame at a time. */
  public int[] gatherInts(int[] indexes) {
    int[] values = new int[indexes.length];
    if (IntRanges.isSurelyRange(indexes)) {
      copyTo(indexes[0], indexes.length, values);
      return values;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = getInt(indexes[i]);
    }
    return values;
  }

  /** Fills the start of an array with so many values, from an index on. */
  public void copyTo(int from, int count, int[] values) {
    Objects.checkFromIndexSize(from, count, length);
    int copied = 0;
    while (copied < count) {
      int index = from + copied;
      int inFrame = Math.min(count - copied, FRAME - index % FRAME);
      unpack(index, values, copied, copied + inFrame);
      copied += inFrame;
    }
  }

  private void unpack(int index, int[] values, int from, int to) {
    long least = frames.get(frameOf(index));
    long location = frames.get(frameOf(index) + 1);
    int width = widthIn(location);
    long bit = bitOf(index, location);
    for (int i = from; i < to; i++) {
      values[i] = (int) (least + distanceAt(bit, width));
      bit += width;
    }
  }

  private static int widthIn(long location) {
    return (int) location & ((1 << WIDTH_BITS) - 1);
  }

  private static long bitOf(int index, long location) {
    return (location >>> WIDTH_BITS) + (long) (index & (FRAME - 1)) * widthIn(location);
  }

  private long distanceAt(long bit, int width) {
    return bytes.getLittleEndianLong(bit >>> 3) >>> (bit & 7) & ((1L << width) - 1);
  }
}
