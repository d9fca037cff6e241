package dev.heapql.store;

import dev.heapql.work.Parallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/**
 * Mapped bytes, of any size. All mapping is done here.
 *
 * <p>Nothing is ever unmapped by hand, as a later access would crash the JVM. The collector does
 * it.
 */
public final class Region {
  public static final int CACHE_LINE = 64;

  static final int WINDOW_BITS = 30;
  static final int WINDOW = 1 << WINDOW_BITS;

  /** Windows overlap, so that no single value straddles two. */
  private static final int OVERLAP = Long.BYTES;

  private static final int CHECKSUM_PIECE = 1 << 24;
  private static final boolean LITTLE_ENDIAN =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

  private final Window[] windows;
  private final long size;

  private Region(Window[] windows, long size) {
    this.windows = windows;
    this.size = size;
  }

  /** Maps the first bytes of a file, which grows if it is shorter and the mode allows. */
  public static Region map(FileChannel file, FileChannel.MapMode mode, long size)
      throws IOException {
    Window[] windows = new Window[(int) (size >>> WINDOW_BITS) + 1];
    for (int i = 0; i < windows.length; i++) {
      long start = (long) i << WINDOW_BITS;
      windows[i] = new Window(file.map(mode, start, Math.min(size - start, WINDOW + OVERLAP)));
    }
    return new Region(windows, size);
  }

  /** Zeros in memory, for what is too small to be worth a file. */
  static Region allocate(int size) {
    return new Region(
        new Window[] {new Window((MappedByteBuffer) ByteBuffer.allocateDirect(size))}, size);
  }

  public long size() {
    return size;
  }

  public byte getByte(long offset) {
    return window(offset).getByte(within(offset));
  }

  public short getBigEndianShort(long offset) {
    short value = window(offset).getShort(within(offset));
    return LITTLE_ENDIAN ? Short.reverseBytes(value) : value;
  }

  public int getBigEndianInt(long offset) {
    int value = window(offset).getInt(within(offset));
    return LITTLE_ENDIAN ? Integer.reverseBytes(value) : value;
  }

  public long getBigEndianLong(long offset) {
    long value = window(offset).getLong(within(offset));
    return LITTLE_ENDIAN ? Long.reverseBytes(value) : value;
  }

  public byte[] getBytes(long offset, int length) {
    byte[] bytes = new byte[length];
    int copied = 0;
    while (copied < length) {
      long from = offset + copied;
      int piece = Math.min(length - copied, WINDOW - within(from));
      window(from).buffer().get(within(from), bytes, copied, piece);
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
    Window window = window(from);
    int start = within(from);
    int end = (int) Math.min(window.size(), start + (to - from));
    int sum = 0;
    for (int offset = start; offset < end; offset += CACHE_LINE) {
      sum += window.getByte(offset);
    }
    return sum;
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
    crc.update(
        window(start).buffer().slice(within(start), (int) Math.min(CHECKSUM_PIECE, size - start)));
    return crc.getValue();
  }

  Window window(long offset) {
    return windows[(int) (offset >>> WINDOW_BITS)];
  }

  static int within(long offset) {
    return (int) offset & (WINDOW - 1);
  }
}
