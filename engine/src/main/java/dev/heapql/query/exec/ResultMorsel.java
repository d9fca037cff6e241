package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.ir.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The batches that leave a plan. They hold their values, and so need neither the plan's state nor
 * the dump. Where values are large, a batch has few rows.
 */
final class ResultMorsel implements Morsel {
  private final Morsel input;
  private final List<Symbol> columns;
  private @Nullable Batch rest;

  ResultMorsel(Morsel input, List<Symbol> columns) {
    this.input = input;
    this.columns = columns;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = rest != null ? rest : input.next();
    if (batch == null) {
      return null;
    }
    Batch result = batch.only(columns).materialized();
    int rows = result.rowsThatFit();
    rest = rows == result.size() ? null : result.slice(rows, result.size());
    return result.slice(0, rows);
  }
}
