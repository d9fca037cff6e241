package dev.heapql.spark;

import static java.util.Objects.requireNonNull;

import dev.heapql.Result;
import dev.heapql.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.jspecify.annotations.Nullable;

/**
 * The query's rows from one dump, and then a row for each doubt. Whatever goes wrong with the dump
 * is a doubt too, and does not fail the task.
 */
final class HeapQlPartitionReader implements PartitionReader<InternalRow> {
  private final TaskQuery query;
  private final RowConverter converter;

  private @Nullable Result result;
  private Iterator<Row> rows = Collections.emptyIterator();

  /** Null until the rows have ended. */
  private @Nullable Iterator<TaskDoubt> doubts;

  private @Nullable InternalRow current;

  HeapQlPartitionReader(TaskQuery query, RowConverter converter) {
    this.query = query;
    this.converter = converter;
  }

  @Override
  public boolean next() {
    if (doubts == null) {
      current = nextRowOfQuery();
    }
    if (doubts != null) {
      current = doubts.hasNext() ? converter.rowOf(doubts.next()) : null;
    }
    return current != null;
  }

  @Override
  public InternalRow get() {
    return requireNonNull(current);
  }

  /** Spark calls this however the task ends. */
  @Override
  public void close() {
    query.close();
  }

  private @Nullable InternalRow nextRowOfQuery() {
    try {
      if (result == null) {
        result = start();
      }
      if (rows.hasNext()) {
        return converter.rowOf(rows.next());
      }
      endRows(query.doubtsOf(result));
    } catch (IOException | RuntimeException e) {
      endRows(List.of(query.explain(e)));
    }
    return null;
  }

  private Result start() throws IOException {
    query.open();
    converter.setTaken(query.taken());
    Result started = query.run();
    converter.bind(started.columns());
    rows = started.iterator();
    return started;
  }

  /** Frees the disk now, as the task may go on for long with what follows the scan. */
  private void endRows(List<TaskDoubt> ofQuery) {
    List<TaskDoubt> all = new ArrayList<>(ofQuery);
    all.addAll(converter.doubts());
    doubts = all.iterator();
    query.close();
  }
}
