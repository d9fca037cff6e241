package dev.heapql.hprof;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Collects the records of a copy of a dump. It serves one thread, which uses it many times. */
final class RecordBuffer {
  private final Hprof hprof;
  private byte[] bytes = new byte[0];
  private int size;

  RecordBuffer(Hprof hprof) {
    this.hprof = hprof;
  }

  void clear() {
    size = 0;
  }

  /** Starts a top-level record. A length of over 4 GB wraps around, as the VM's own does. */
  void startRecord(int tag, long length) {
    int time = 0;
    number(tag, Byte.BYTES);
    number(time, Integer.BYTES);
    number(length, Integer.BYTES);
  }

  void number(long value, int width) {
    int at = extend(width);
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (value >>> (Byte.SIZE * (width - 1 - i)));
    }
  }

  void append(byte[] more) {
    int at = extend(more.length);
    System.arraycopy(more, 0, bytes, at, more.length);
  }

  /** Appends a stretch of the dump, which can be overwritten until more is appended. */
  CopiedBytes copy(long from, long to) {
    int length = Math.toIntExact(to - from);
    int at = extend(length);
    hprof.copy(from, bytes, at, length);
    return new CopiedBytes(bytes, at, from, to);
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  /** Returns where the new bytes start. */
  private int extend(int count) {
    if (size + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + count, 2 * bytes.length));
    }
    size += count;
    return size - count;
  }
}
