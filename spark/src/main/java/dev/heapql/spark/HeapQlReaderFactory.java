package dev.heapql.spark;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructType;

/** What the driver sends to each task of a scan. */
record HeapQlReaderFactory(TaskSettings settings, TableColumns columns, StructType readSchema)
    implements PartitionReaderFactory {
  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    DumpPartition dump = (DumpPartition) partition;
    return new HeapQlPartitionReader(
        new TaskQuery(settings, dump), new RowConverter(columns, readSchema, dump.name()));
  }
}
