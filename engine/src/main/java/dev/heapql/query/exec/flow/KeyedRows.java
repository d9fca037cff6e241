package dev.heapql.query.exec.flow;

import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.Keys;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.function.Function;

/** The rows of a batch in groups, with a key for each group that is ready for a table. */
public record KeyedRows(RowGroups groups, Keys keys) {
  /** For columns that are keys already. */
  public static KeyedRows of(List<Vector> keys, KeyTable table) {
    RowGroups groups = RowGroups.of(keys, keys.get(0).size());
    return new KeyedRows(groups, table.encode(keys.stream().map(groups::firstValues).toList()));
  }

  /** Adds the keys of a wave to their table, and gives the number of each group of each batch. */
  public static <T> List<int[]> number(List<T> wave, Function<T, KeyedRows> keyed, KeyTable table) {
    return table.add(wave.stream().map(each -> keyed.apply(each).keys()).toList());
  }
}
