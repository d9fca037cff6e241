package dev.heapql.store;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A memory-mapped file of any size. All mapping is done here.
 *
 * <p>A region is unmapped when its store is closed, or else by the collector. No access checks for
 * that: readers keep the store open by running as a {@link Job}.
 */
public final class Region {
  public static final int CACHE_LINE = 64;

  private static final int WINDOW_BITS = 30;
  private static final int WINDOW = 1 << WINDOW_BITS;

  /** Windows overlap, so that no single value straddles two. */
  private static final int OVERLAP = Long.BYTES;

  private static final int CHECKSUM_CHUNK = 1 << 24;
  private static final boolean LITTLE_ENDIAN =
      ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);

  static final boolean RAW = RawMemory.isAvailable();

  private final ByteBuffer[] windows;

  /** By window: what to add to an offset to get its address. Zeros without {@link #RAW}. */
  private final long[] bases;

  /** All the windows as one. Null with {@link #RAW}. */
  private final @Nullable Object segment;

  private final Runnable unmapper;
  private final IntColumn ints;
  private final LongColumn longs;
  private long size;

  private Region(ByteBuffer[] windows, @Nullable Object segment, long size, Runnable unmapper) {
    this.unmapper = unmapper;
    this.segment = segment;
    this.windows = windows;
    this.bases = new long[windows.length];
    this.size = size;
    for (int i = 0; i < windows.length; i++) {
      windows[i].order(ByteOrder.nativeOrder());
      bases[i] = RAW ? RawMemory.addressOf(windows[i]) - ((long) i << WINDOW_BITS) : 0;
    }
    this.ints = new IntColumn(this);
    this.longs = new LongColumn(this);
  }

  /** Maps the first bytes of a file, which grows if it is shorter and the mode allows. */
  static Region map(FileChannel file, FileChannel.MapMode mode, long size) throws IOException {
    ByteBuffer[] windows = new ByteBuffer[(int) (size >>> WINDOW_BITS) + 1];
    ForeignMemory.Mapped whole = RAW ? null : ForeignMemory.map(file, mode, size);
    for (int i = 0; i < windows.length; i++) {
      long start = (long) i << WINDOW_BITS;
      long length = Math.min(size - start, WINDOW + OVERLAP);
      windows[i] =
          whole == null
              ? file.map(mode, start, length)
              : ForeignMemory.bufferOf(whole.segment(), start, length);
    }
    return whole == null
        ? new Region(windows, null, size, () -> RawMemory.free(windows))
        : new Region(windows, whole.segment(), size, whole.unmap());
  }

  /** Zeros in memory, for what is too small to be worth a file. */
  static Region allocate(int size) {
    ByteBuffer zeros = ByteBuffer.allocateDirect(size);
    Object segment = RAW ? null : ForeignMemory.segmentOf(zeros);
    return new Region(new ByteBuffer[] {zeros}, segment, size, () -> {});
  }

  /**
   * No thread may be reading. The region and its columns become empty first, so that code that
   * wrongly reads them later gets an exception and does not crash the JVM.
   */
  void unmap() {
    size = 0;
    ints.invalidate();
    longs.invalidate();
    unmapper.run();
  }

  IntColumn asInts() {
    return ints;
  }

  LongColumn asLongs() {
    return longs;
  }

  public long size() {
    return size;
  }

  public byte getByte(long offset) {
    return RAW
        ? RawMemory.getByte(this, at(offset, Byte.BYTES))
        : ForeignMemory.getByte(segment, offset);
  }

  public short getBigEndianShort(long offset) {
    return (short) (getByte(offset) << Byte.SIZE | Byte.toUnsignedInt(getByte(offset + 1)));
  }

  public int getBigEndianInt(long offset) {
    int value = getInt(offset);
    return LITTLE_ENDIAN ? Integer.reverseBytes(value) : value;
  }

  public long getBigEndianLong(long offset) {
    long value = getLong(offset);
    return LITTLE_ENDIAN ? Long.reverseBytes(value) : value;
  }

  long getLittleEndianLong(long offset) {
    long value = getLong(offset);
    return LITTLE_ENDIAN ? value : Long.reverseBytes(value);
  }

  int getInt(long offset) {
    return RAW
        ? RawMemory.getInt(this, at(offset, Integer.BYTES))
        : ForeignMemory.getInt(segment, offset);
  }

  long getLong(long offset) {
    return RAW
        ? RawMemory.getLong(this, at(offset, Long.BYTES))
        : ForeignMemory.getLong(segment, offset);
  }

  void putInt(long offset, int value) {
    if (RAW) {
      RawMemory.putInt(this, at(offset, Integer.BYTES), value);
    } else {
      ForeignMemory.putInt(segment, offset, value);
    }
  }

  void putLong(long offset, long value) {
    if (RAW) {
      RawMemory.putLong(this, at(offset, Long.BYTES), value);
    } else {
      ForeignMemory.putLong(segment, offset, value);
    }
  }

  /** How many bytes are contiguous from {@link #directAddress} on. None without raw access. */
  int directBytes() {
    return RAW ? (int) Math.min(size, WINDOW) : 0;
  }

  long directAddress() {
    return bases[0];
  }

  public byte[] getBytes(long offset, int length) {
    byte[] bytes = new byte[length];
    copy(offset, bytes, 0, length);
    return bytes;
  }

  /** Copies bytes into an array, from an index of that on. */
  public void copy(long offset, byte[] bytes, int index, int length) {
    Objects.checkFromIndexSize(index, length, bytes.length);
    int copied = 0;
    while (copied < length) {
      long from = offset + copied;
      int piece = Math.min(length - copied, WINDOW - within(from));
      if (RAW) {
        RawMemory.copy(this, at(from, piece), bytes, index + copied, piece);
      } else {
        window(from).get(within(from), bytes, index + copied, piece);
      }
      copied += piece;
    }
  }

  /** Fills the start of an array with the longs from an offset on, which is a multiple of eight. */
  void copy(long offset, long[] values, int count) {
    Objects.checkFromIndexSize(offset, (long) count * Long.BYTES, size);
    int copied = 0;
    while (copied < count) {
      long from = offset + (long) copied * Long.BYTES;
      int piece = Math.min(count - copied, (WINDOW - within(from)) / Long.BYTES);
      slice(from, piece * Long.BYTES).asLongBuffer().get(values, copied, piece);
      copied += piece;
    }
  }

  private ByteBuffer slice(long offset, int length) {
    return window(offset).slice(within(offset), length).order(ByteOrder.nativeOrder());
  }

  /**
   * Prefetches a short range into the CPU cache. A reader whose every load depends on the last
   * waits for each cache miss in turn, whereas the misses of this loop overlap.
   *
   * @return a sum that the caller must store, or the JIT eliminates the reads as dead code
   */
  public int prefetch(long from, long to) {
    long end = Math.min(size, to);
    int sum = 0;
    for (long offset = from; offset < end; offset += CACHE_LINE) {
      sum += getByte(offset);
    }
    return sum;
  }

  /** Only for files that no one truncates: a checksum over a vanished page kills the JVM. */
  long checksum() {
    int pieces = (int) ((size + CHECKSUM_CHUNK - 1) / CHECKSUM_CHUNK);
    long combined = size;
    for (long piece : Parallel.map(pieces, this::checksumOfChunk)) {
      combined = combined * 31 + piece;
    }
    return combined;
  }

  private long checksumOfChunk(int piece) {
    long start = (long) piece * CHECKSUM_CHUNK;
    CRC32C crc = new CRC32C();
    crc.update(slice(start, (int) Math.min(CHECKSUM_CHUNK, size - start)));
    return crc.getValue();
  }

  private long at(long offset, int width) {
    Objects.checkIndex(offset, size - width + 1);
    return bases[(int) (offset >> WINDOW_BITS)] + offset;
  }

  private ByteBuffer window(long offset) {
    return windows[(int) (offset >>> WINDOW_BITS)];
  }

  private static int within(long offset) {
    return (int) offset & (WINDOW - 1);
  }
}
