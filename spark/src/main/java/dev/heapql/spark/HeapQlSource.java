package dev.heapql.spark;

import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query on each dump under some paths, one task for each.
 *
 * <pre>{@code
 * spark.read().format("heapql").option("query", "leaks()").load("s3a://bucket/dumps")
 * }</pre>
 *
 * <p>A wrong query, option or path makes {@code load} throw an {@link IllegalArgumentException}.
 */
public final class HeapQlSource implements TableProvider, DataSourceRegister {
  /** Spark makes a source for each load, and asks it for the schema and then for the table. */
  private @Nullable HeapQlTable inferred;

  @Override
  public String shortName() {
    return "heapql";
  }

  @Override
  public boolean supportsExternalMetadata() {
    return true;
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    inferred = HeapQlTable.load(options, null);
    return inferred.schema();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return inferred != null
        ? inferred
        : HeapQlTable.load(new CaseInsensitiveStringMap(options), schema);
  }
}
