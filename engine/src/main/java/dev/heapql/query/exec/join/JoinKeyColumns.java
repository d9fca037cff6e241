package dev.heapql.query.exec.join;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.JoinKey;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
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

  /** The entries of a batch, in parts that are made as they are read: a row may have millions. */
  Iterator<Entries> of(Batch batch, Frame frame, KeyTable table) {
    List<Vector> columns = Evaluator.evaluateAll(single, batch, frame);
    if (many == null) {
      return List.of(new Entries(RowNumbers.range(0, batch.size()), KeyedRows.of(columns, table)))
          .iterator();
    }
    return new Parts(columns, many.evaluate(batch, frame), table);
  }

  private static final class Parts extends Cursor<Entries> {
    private final List<Vector> singleKeys;
    private final Vector lists;
    private final KeyTable table;
    private int row = -1;
    private Iterator<?> restOfRow = Collections.emptyIterator();

    Parts(List<Vector> singleKeys, Vector lists, KeyTable table) {
      this.singleKeys = singleKeys;
      this.lists = lists;
      this.table = table;
    }

    @Override
    protected boolean advance() {
      Job.checkpoint();
      IntArrayList rowOfKey = new IntArrayList();
      List<@Nullable Object> keys = new ArrayList<>();
      while (keys.size() < Batch.USUAL_ROWS && hasAnotherKey()) {
        rowOfKey.add(row);
        keys.add(restOfRow.next());
      }
      if (keys.isEmpty()) {
        return false;
      }
      int[] rows = rowOfKey.toIntArray();
      List<Vector> columns = new ArrayList<>();
      singleKeys.forEach(column -> columns.add(column.gather(rows)));
      columns.add(Vector.of(keys.toArray()));
      return emit(new Entries(rows, KeyedRows.of(columns, table)));
    }

    private boolean hasAnotherKey() {
      while (!restOfRow.hasNext() && row + 1 < lists.size()) {
        restOfRow = ((Iterable<?>) requireNonNull(lists.get(++row))).iterator();
      }
      return restOfRow.hasNext();
    }
  }
}
