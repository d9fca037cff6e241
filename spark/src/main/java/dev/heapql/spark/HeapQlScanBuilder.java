package dev.heapql.spark;

import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;

/**
 * Takes the columns that a job needs. The query itself stays as it is: some doubts come only with a
 * column, and a job that selects nothing but the doubts must still get those.
 */
final class HeapQlScanBuilder implements SupportsPushDownRequiredColumns {
  private final HeapQlTable table;
  private StructType required;

  HeapQlScanBuilder(HeapQlTable table) {
    this.table = table;
    this.required = table.layout().all();
  }

  @Override
  public void pruneColumns(StructType required) {
    this.required = required;
  }

  @Override
  public Scan build() {
    return new HeapQlScan(table, required);
  }
}
