package dev.heapql.store;

import dev.heapql.work.Parallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Mapped bytes, of any size. All mapping is done here.
 *
 * <p>Nothing is ever unmapped by hand, as a later access would crash the JVM. The collector does
 * it.
 */
public final class Region {
  static final int WINDOW_BITS = 30;
  static final int WINDOW = 1 << WINDOW_BITS;

  /** Windows overlap, so that no single value straddles two. */
  private static final int OVERLAP = Long.BYTES;

  public static final int CACHE_LINE = 64;
  private static final int CHECKSUM_PIECE = 1 << 24;

  // Typed as narrowly as possible: with one implementation, the JIT needs no type check.
  private final MappedByteBuffer[] windows;
  private final long size;

  private Region(MappedByteBuffer[] windows, long size) {
    this.windows = windows;
    this.size = size;
  }

  /** Maps the first bytes of a file, which grows if it is shorter and the mode allows. */
  public static Region map(FileChannel file, FileChannel.MapMode mode, long size, ByteOrder order)
      throws IOException {
    MappedByteBuffer[] windows = new MappedByteBuffer[(int) (size >>> WINDOW_BITS) + 1];
    for (int i = 0; i < windows.length; i++) {
      long start = (long) i << WINDOW_BITS;
      windows[i] = file.map(mode, start, Math.min(size - start, WINDOW + OVERLAP));
      windows[i].order(order);
    }
    return new Region(windows, size);
  }

  /** Zeros in memory, for what is too small to be worth a file. */
  static Region allocate(int size) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    return new Region(new MappedByteBuffer[] {(MappedByteBuffer) bytes}, size);
  }

  /** The same bytes, read with the most significant first. */
  public Region bigEndian() {
    return new Region(
        Arrays.stream(windows).map(MappedByteBuffer::duplicate).toArray(MappedByteBuffer[]::new),
        size);
  }

  public long size() {
    return size;
  }

  public byte getByte(long offset) {
    return window(offset).get(within(offset));
  }

  public short getShort(long offset) {
    return window(offset).getShort(within(offset));
  }

  public int getInt(long offset) {
    return window(offset).getInt(within(offset));
  }

  public long getLong(long offset) {
    return window(offset).getLong(within(offset));
  }

  public byte[] getBytes(long offset, int length) {
    byte[] bytes = new byte[length];
    int copied = 0;
    while (copied < length) {
      long from = offset + copied;
      int piece = Math.min(length - copied, WINDOW - within(from));
      window(from).get(within(from), bytes, copied, piece);
      copied += piece;
    }
    return bytes;
  }

  /**
   * Brings a short stretch into the processor's cache. A reader whose every step depends on the
   * last waits for each miss in turn, where this loop has many under way at once.
   *
   * @return a sum that the caller must keep, lest the JIT drop the reads
   */
  public int prefetch(long from, long to) {
    MappedByteBuffer window = window(from);
    int start = within(from);
    int end = (int) Math.min(window.limit(), start + (to - from));
    int sum = 0;
    for (int offset = start; offset < end; offset += CACHE_LINE) {
      sum += window.get(offset);
    }
    return sum;
  }

  void putInt(long offset, int value) {
    window(offset).putInt(within(offset), value);
  }

  void putLong(long offset, long value) {
    window(offset).putLong(within(offset), value);
  }

  /** Columns keep this at hand, as most fit in it. */
  MappedByteBuffer firstWindow() {
    return windows[0];
  }

  /** Only for files that no one truncates: a checksum over a vanished page kills the JVM. */
  long checksum() {
    int pieces = (int) ((size + CHECKSUM_PIECE - 1) / CHECKSUM_PIECE);
    long combined = size;
    for (long piece : Parallel.map(pieces, this::checksumOfPiece)) {
      combined = combined * 31 + piece;
    }
    return combined;
  }

  private long checksumOfPiece(int piece) {
    long start = (long) piece * CHECKSUM_PIECE;
    CRC32C crc = new CRC32C();
    crc.update(window(start).slice(within(start), (int) Math.min(CHECKSUM_PIECE, size - start)));
    return crc.getValue();
  }

  private MappedByteBuffer window(long offset) {
    return windows[(int) (offset >>> WINDOW_BITS)];
  }

  private static int within(long offset) {
    return (int) offset & (WINDOW - 1);
  }
}
