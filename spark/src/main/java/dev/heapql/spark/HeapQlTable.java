package dev.heapql.spark;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** A query's rows from a fixed list of dumps. */
record HeapQlTable(TaskSettings settings, List<DumpPartition> dumps, TableColumns layout)
    implements SupportsRead {

  /**
   * Lists the dumps, and checks the query.
   *
   * @param given the user's schema, or null to infer one
   */
  static HeapQlTable load(CaseInsensitiveStringMap options, @Nullable StructType given) {
    SparkSession session = SparkSession.active();
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    Configuration hadoop = session.sessionState().newHadoopConf();
    SourceOptions parsed = new SourceOptions(options);
    parsed.ofFileSystems().forEach(hadoop::set);
    try {
      QuerySpec query = parsed.query(hadoop);
      query.checkSyntax();
      List<DumpPartition> dumps = HadoopListing.of(parsed.paths(), parsed.mapping(hadoop), hadoop);
      TaskSettings settings =
          new TaskSettings(query, spark.broadcast(new SerializableConfiguration(hadoop)));
      SchemaInference inference = new SchemaInference(spark, settings, dumps);
      StructType ofQuery =
          given == null ? inference.infer(parsed.sampleSize()) : inference.check(given);
      return new HeapQlTable(settings, dumps, new TableColumns(ofQuery));
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public String name() {
    return "heapql";
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3 has no default for it.
  public StructType schema() {
    return layout.all();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new HeapQlScanBuilder(this);
  }
}
