package dev.heapql.spark;

import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.read.InputPartition;
import org.jspecify.annotations.Nullable;

/** A dump on a Hadoop file system, and its mapping if it has one. */
record DumpPartition(URI file, long bytes, @Nullable URI mapping) implements InputPartition {
  /** The whole path, without a URI's escapes. */
  String name() {
    return new Path(file).toString();
  }
}
