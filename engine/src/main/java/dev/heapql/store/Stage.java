package dev.heapql.store;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The named columns of one finished stage of the index. */
public final class Stage {
  private final Map<String, Region> columns;

  Stage(Map<String, Region> columns) {
    this.columns = columns;
  }

  public Region bytes(String name) {
    return requireNonNull(columns.get(name), name);
  }

  public IntColumn ints(String name) {
    return bytes(name).asInts();
  }

  public LongColumn longs(String name) {
    return bytes(name).asLongs();
  }

  public PackedColumn packed(String name) {
    return new PackedColumn(bytes(name));
  }

  /** Reads what {@link StageWriter#putText} wrote. */
  public String text(String name) {
    Region region = bytes(name);
    return new String(region.getBytes(0, (int) region.size()), StandardCharsets.UTF_8);
  }
}
