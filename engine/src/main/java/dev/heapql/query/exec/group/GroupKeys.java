package dev.heapql.query.exec.group;

import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.Keys;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** The keys of a {@code group by} or a {@code distinct}, which go by the language's {@code =}. */
public final class GroupKeys {
  private final List<Term> terms;
  private final List<Evaluator> evaluators;
  private final Values values;

  public GroupKeys(List<Term> terms, Run run) {
    this.terms = terms;
    this.evaluators = run.terms().compile(terms);
    this.values = run.context().values();
  }

  /**
   * Only the first row of each group is turned into a key, which may mean decoding a String.
   *
   * @param exactly whether rows with equal keys must be in one group of the batch
   */
  public KeyedRows of(Batch batch, Frame frame, KeyTable table, boolean exactly) {
    List<Vector> columns = new ArrayList<>();
    evaluators.forEach(key -> columns.add(key.evaluate(batch, frame)));
    int[] ids = columns.size() == 1 ? CodedVector.idsIn(columns.get(0)) : null;
    RowGroups groups =
        ids != null && !exactly
            ? RowGroups.ofNearbyObjects(ids)
            : RowGroups.of(columns, batch.size());
    List<Vector> keys = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      keys.add(values.keys(groups.firstValues(columns.get(i)), terms.get(i).type()));
    }
    if (keys.isEmpty()) {
      keys.add(new ConstantVector(null, groups.count()));
    }
    Keys encoded = table.encode(keys);
    RowGroups equalKeys = exactly ? encoded.groupEqual() : null;
    return equalKeys == null
        ? new KeyedRows(groups, encoded)
        : new KeyedRows(
            groups.mergedAs(equalKeys),
            table.encode(keys.stream().map(equalKeys::firstValues).toList()));
  }
}
