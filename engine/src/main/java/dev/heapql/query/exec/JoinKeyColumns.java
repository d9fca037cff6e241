package dev.heapql.query.exec;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.JoinKey;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of one side of a hash join. */
final class JoinKeyColumns {
  private final List<Evaluator> single = new ArrayList<>();
  private @Nullable Evaluator many;

  /**
   * An entry for each key of each row of a batch.
   *
   * @param rows the row of each entry. These never descend
   */
  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  record Entries(int[] rows, KeyedRows keyed) {}

  JoinKeyColumns(List<JoinKey> keys, Function<JoinKey, Term> side, Run run) {
    for (JoinKey key : keys) {
      Evaluator evaluator = run.terms().compile(side.apply(key));
      if (key.hasMany()) {
        many = evaluator;
      } else {
        single.add(evaluator);
      }
    }
  }

  boolean isEmpty() {
    return single.isEmpty() && many == null;
  }

  Entries of(Batch batch, Frame frame, KeyTable table) {
    List<Vector> columns = Evaluator.evaluateAll(single, batch, frame);
    if (many == null) {
      return new Entries(RowNumbers.range(0, batch.size()), KeyedRows.of(columns, table));
    }
    Vector lists = many.evaluate(batch, frame);
    IntArrayList rowOfKey = new IntArrayList();
    List<@Nullable Object> keys = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      for (Object key : (Iterable<?>) requireNonNull(lists.get(row))) {
        MemoryLimits.checkObjects(keys.size());
        rowOfKey.add(row);
        keys.add(key);
      }
    }
    int[] rows = rowOfKey.toIntArray();
    columns.replaceAll(column -> column.gather(rows));
    columns.add(Vector.of(keys.toArray()));
    return new Entries(rows, KeyedRows.of(columns, table));
  }
}
