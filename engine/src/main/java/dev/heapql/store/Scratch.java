package dev.heapql.store;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Zeroed columns for the length of one computation. They must not be touched once it is closed. */
public final class Scratch implements AutoCloseable {
  private static final int LARGEST_IN_MEMORY = 1 << 20;

  private final Store store;
  private final List<ColumnFile> files = new CopyOnWriteArrayList<>();

  Scratch(Store store) {
    this.store = store;
  }

  /** One for columns whose pages should be free for others sooner. */
  public Scratch another() {
    return store.scratch();
  }

  public IntColumn ints(int length) {
    return zeroed((long) length * Integer.BYTES).asInts();
  }

  public LongColumn longs(int length) {
    return zeroed((long) length * Long.BYTES).asLongs();
  }

  /** A stage that is not kept. */
  public Stage stage(Consumer<StageWriter> build) {
    StageWriter writer = new StageWriter(name -> newFile(), this);
    build.accept(writer);
    return new Stage(writer.mapAll());
  }

  public Spool spool() {
    return new Spool(newFile());
  }

  /** An empty stack that will never hold more than {@code capacity}. */
  public LongStack stack(int capacity) {
    long size = (long) capacity * Long.BYTES;
    if (size <= LARGEST_IN_MEMORY) {
      return new LongStack(Region.allocate((int) size), null);
    }
    ColumnFile file = newFile();
    return new LongStack(file.map(size), file);
  }

  /**
   * Lets the columns made so far live until they are collected, or the store is closed. Stacks can
   * grow no more. The collector cannot see the size of a mapping and may come late, so do not do
   * this for each row.
   */
  public void detach() {
    files.forEach(ColumnFile::close);
    files.clear();
  }

  @Override
  public void close() {
    files.forEach(ColumnFile::discard);
  }

  private Region zeroed(long size) {
    return size <= LARGEST_IN_MEMORY ? Region.allocate((int) size) : newFile().zeroed(size);
  }

  private ColumnFile newFile() {
    ColumnFile file = store.newScratchFile();
    files.add(file);

    return file;
  }
}
