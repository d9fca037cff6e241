package dev.heapql.store;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Zeroed columns for the length of one computation. They must not be touched once it is closed. */
public final class Scratch implements AutoCloseable {
  private static final int LARGEST_IN_MEMORY = 1 << 20;

  /** So much may wait for the collector before it is called: it cannot see what files weigh. */
  private static final long MOST_DETACHED = 1L << 31;

  private static final AtomicLong DETACHED = new AtomicLong();

  private final Store store;
  private final List<ColumnFile> files = new CopyOnWriteArrayList<>();
  private final AtomicLong bytes = new AtomicLong();

  Scratch(Store store) {
    this.store = store;
  }

  public IntColumn ints(int length) {
    return new IntColumn(zeroed((long) length * Integer.BYTES));
  }

  public LongColumn longs(int length) {
    return new LongColumn(zeroed((long) length * Long.BYTES));
  }

  /** An empty stack that will never hold more than {@code capacity}. */
  public LongStack stack(int capacity) {
    long size = (long) capacity * Long.BYTES;
    if (size <= LARGEST_IN_MEMORY) {
      return new LongStack(Region.allocate((int) size), null);
    }
    ColumnFile file = newFile(size);
    return new LongStack(file.map(size), file);
  }

  /** Lets the columns made so far live until nothing refers to them. Stacks can grow no more. */
  public void detach() {
    files.forEach(ColumnFile::close);
    files.clear();
    if (DETACHED.addAndGet(bytes.getAndSet(0)) > MOST_DETACHED) {
      DETACHED.set(0);
      System.gc();
    }
  }

  @Override
  public void close() {
    files.forEach(ColumnFile::discard);
  }

  private Region zeroed(long size) {
    return size <= LARGEST_IN_MEMORY ? Region.allocate((int) size) : newFile(size).zeroed(size);
  }

  private ColumnFile newFile(long size) {
    ColumnFile file = store.newScratchFile();
    files.add(file);
    bytes.addAndGet(size);
    return file;
  }
}
