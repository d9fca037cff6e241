package dev.heapql.store;

import dev.heapql.ErrorCode;
import dev.heapql.work.Cancelled;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A file that a column is being written to. */
public final class ColumnFile {
  /**
   * Less than a huge page. A virtual machine may hand its free huge pages back to the host, and
   * each then costs several times as much to touch as the small ones that it kept.
   */
  static final int CHUNK_BYTES = 1 << 19;

  /** Writes of this size get huge pages from kernels that offer them for files. */
  private static final int HUGE_PAGE_BYTES = 1 << 21;

  /** In a column this large, huge pages save more in misses of the TLB than they cost. */
  private static final long LARGE_COLUMN_BYTES = 1L << 29;

  private static final ByteBuffer ZEROS = ByteBuffer.allocateDirect(HUGE_PAGE_BYTES);

  private final Path path;
  private final FileChannel channel;
  private final OpenFiles owner;
  private final AtomicLong appended = new AtomicLong();

  private ColumnFile(Path path, FileChannel channel, OpenFiles owner) {
    this.path = path;
    this.channel = channel;
    this.owner = owner;
  }

  /**
   * Creates a file. A temporary one is unlinked at once, so that a crash cannot leave it behind.
   */
  static ColumnFile create(Path path, boolean keep, OpenFiles owner) {
    Set<StandardOpenOption> options =
        EnumSet.of(
            StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
    if (!keep) {
      options.add(StandardOpenOption.DELETE_ON_CLOSE);
    }
    try {
      FileChannel channel = FileChannel.open(path, options, PrivateFiles.fileMode(path));
      owner.add(channel);
      return new ColumnFile(path, channel, owner);
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** Writes all that remains in the buffer. Threads may write to different places at once. */
  public void write(ByteBuffer bytes, long position) {
    try {
      long next = position;
      while (bytes.hasRemaining()) {
        next += channel.write(bytes, next);
      }
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** Writes the first so many of some numbers at a position in bytes. */
  public void write(long[] values, int count, ByteOrder order, long position) {
    ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES).order(order);
    bytes.asLongBuffer().put(values, 0, count);
    write(bytes, position);
  }

  /** Claims the bytes after all that were claimed before, and returns their position. */
  long reserve(long size) {
    return appended.getAndAdd(size);
  }

  /** Writes the first so many of some numbers after all others, and returns their position. */
  long append(long[] values, int count) {
    long position = reserve((long) count * Long.BYTES);
    write(values, count, ByteOrder.nativeOrder(), position);
    return position;
  }

  /**
   * Preallocates disk space. On a full disk this throws, whereas a store into a sparse mapping
   * raises SIGBUS.
   */
  void writeZeros(long from, long to) {
    int piece = to - from < LARGE_COLUMN_BYTES ? CHUNK_BYTES : HUGE_PAGE_BYTES;
    for (long start = from; start < to; start += piece) {
      Job.checkpoint();
      write(ZEROS.slice(0, (int) Math.min(piece, to - start)), start);
    }
  }

  Region zeroed(long size) {
    writeZeros(0, size);
    return map(size);
  }

  Region map(long size) {
    try {
      return owner.map(channel, FileChannel.MapMode.READ_WRITE, size);
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  Region mapWritten() {
    try {
      return map(channel.size());
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** Leaves the mappings usable. */
  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  /** Frees the file's disk space now, without waiting for the garbage collector to unmap it. */
  void discard() {
    try (channel) {
      Files.deleteIfExists(path);
      channel.truncate(0);
    } catch (IOException e) {
      // Windows refuses while a file is mapped. The space is then freed a little later.
    }
  }

  static RuntimeException cannotWrite(Path file, IOException cause) {
    return Thread.currentThread().isInterrupted()
        ? new Cancelled()
        : new InputError(
            ErrorCode.CANNOT_WRITE, "cannot write the index in " + file.getParent(), cause);
  }
}
