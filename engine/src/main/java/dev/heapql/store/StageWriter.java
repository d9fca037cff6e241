package dev.heapql.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Makes the columns of a stage. Several threads may use it. */
public final class StageWriter {
  private final Function<String, ColumnFile> newFile;
  private final Map<String, ColumnFile> files = new ConcurrentHashMap<>();
  private final Map<String, Region> mapped = new ConcurrentHashMap<>();
  private final Scratch scratch;

  StageWriter(Function<String, ColumnFile> newFile, Scratch scratch) {
    this.newFile = newFile;
    this.scratch = scratch;
  }

  /** Temporary space, which lasts only while the stage is built. */
  public Scratch scratch() {
    return scratch;
  }

  public IntColumn ints(String name, int length) {
    return zeroed(name, (long) length * Integer.BYTES).asInts();
  }

  public LongColumn longs(String name, int length) {
    return zeroed(name, (long) length * Long.BYTES).asLongs();
  }

  /** A column whose length is not known beforehand. Numbers go into it in native byte order. */
  public ColumnFile file(String name) {
    ColumnFile file = newFile.apply(name);
    files.put(name, file);
    return file;
  }

  public void put(String name, long... values) {
    LongColumn column = longs(name, values.length);
    for (int i = 0; i < values.length; i++) {
      column.set(i, values[i]);
    }
  }

  public void putText(String name, String text) {
    file(name).write(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)), 0);
  }

  private Region zeroed(String name, long size) {
    Region region = file(name).zeroed(size);
    mapped.put(name, region);
    return region;
  }

  Map<String, Region> finish() {
    files.forEach((name, file) -> mapped.computeIfAbsent(name, unmapped -> file.mapWritten()));
    files.values().forEach(ColumnFile::close);
    return new TreeMap<>(mapped);
  }

  void abandon() {
    files.values().forEach(ColumnFile::discard);
  }
}
