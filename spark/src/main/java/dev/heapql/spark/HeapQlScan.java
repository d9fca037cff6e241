package dev.heapql.spark;

import java.util.Comparator;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;

/** Some columns of a table, with a partition for each dump. */
record HeapQlScan(HeapQlTable table, StructType readSchema) implements Scan, Batch {
  @Override
  public String description() {
    return "dumps: " + table.dumps().size() + ", ReadSchema: " + readSchema.catalogString();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  /** The largest come first, so that the stage does not end with one long task. */
  @Override
  public InputPartition[] planInputPartitions() {
    return table.dumps().stream()
        .sorted(Comparator.comparingLong(DumpPartition::bytes).reversed())
        .toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new HeapQlReaderFactory(table.settings(), table.layout(), readSchema);
  }
}
