package dev.heapql.store;

import dev.heapql.work.Parallel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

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

  /** A packed column, of which every part must then be written. */
  public PackedWriter packed(String name, int length) {
    return new PackedWriter(file(name), length);
  }

  /** Writes a packed column of the values of a function, which all threads call. */
  public void pack(String name, int length, IntToLongFunction valueAt) {
    pack(name, length, PackedWriter.Values.of(valueAt));
  }

  public void pack(String name, int length, PackedWriter.Values values) {
    PackedWriter column = packed(name, length);
    Parallel.forEachWorker(
        Parallel.blocks(length),
        () -> {
          PackedWriter.Part part = column.new Part();
          return block ->
              part.write(block * Parallel.BLOCK, Parallel.blockEnd(block, length), values);
        });
  }

  /** A column whose length is not known beforehand. Numbers go into it in native byte order. */
  public ColumnFile file(String name) {
    ColumnFile file = newFile.apply(name);
    files.put(name, file);
    return file;
  }

  public void put(String name, long... values) {
    ColumnFile file = file(name);
    int chunk = ColumnFile.CHUNK_BYTES / Long.BYTES;
    for (int from = 0; from < values.length; from += chunk) {
      int count = Math.min(chunk, values.length - from);
      file.append(Arrays.copyOfRange(values, from, from + count), count);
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

  Map<String, Region> mapAll() {
    files.forEach((name, file) -> mapped.computeIfAbsent(name, unmapped -> file.mapWritten()));
    return new TreeMap<>(mapped);
  }

  Map<String, Region> finish() {
    Map<String, Region> columns = mapAll();
    files.values().forEach(ColumnFile::close);
    return columns;
  }

  void abandon() {
    files.values().forEach(ColumnFile::discard);
  }
}
