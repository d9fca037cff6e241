package dev.heapql.spark;

import dev.heapql.spark.SchemaProbe.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Finds the query's columns before the scan. Only a dump's classes give a query its meaning, and
 * any dump may be damaged or lack one, so dumps are tried until one binds it.
 */
final class SchemaInference {
  /** The first dump usually does. Each round that fails is followed by one this much larger. */
  private static final int GROWTH = 8;

  private final JavaSparkContext spark;
  private final TaskSettings settings;
  private final List<DumpPartition> dumps;

  SchemaInference(JavaSparkContext spark, TaskSettings settings, List<DumpPartition> dumps) {
    this.spark = spark;
    this.settings = settings;
    this.dumps = dumps;
  }

  /** The query's columns, from the first of so many dumps that binds it. */
  StructType infer(int sampleSize) {
    List<DumpPartition> sample = sample(sampleSize);
    SchemaProbe probe = bestProbe(sample);
    return switch (probe.verdict()) {
      case BOUND -> probe.columns();
      case WRONG_ON_ANY_DUMP -> throw new IllegalArgumentException(probe.problem());
      case WRONG_ON_THIS_DUMP, UNREADABLE ->
          throw new IllegalArgumentException(probe.problem() + "\n" + whatWasTried(sample));
    };
  }

  /** The query's columns among the user's. These stand even if no dump can bind the query. */
  StructType check(StructType given) {
    StructType wanted = TableColumns.withoutAdded(given);
    SchemaProbe probe = bestProbe(sample(1));
    if (probe.verdict() == Verdict.WRONG_ON_ANY_DUMP) {
      throw new IllegalArgumentException(probe.problem());
    }
    for (StructField field : wanted.fields()) {
      SparkTypes.requireSupported(field);
      if (probe.verdict() == Verdict.BOUND) {
        requireColumn(field.name(), List.of(probe.columns().fieldNames()));
      }
    }
    return wanted;
  }

  /** Spread evenly over the paths, and so over releases. The smallest, and quickest, come first. */
  private List<DumpPartition> sample(int most) {
    int size = Math.min(most, dumps.size());
    return LongStream.range(0, size)
        .mapToObj(i -> dumps.get((int) (i * dumps.size() / size)))
        .sorted(Comparator.comparingLong(DumpPartition::bytes))
        .toList();
  }

  private SchemaProbe bestProbe(List<DumpPartition> sample) {
    List<SchemaProbe> probes = new ArrayList<>();
    while (probes.size() < sample.size() && probes.stream().noneMatch(SchemaProbe::isFinal)) {
      int tried = probes.size();
      int end = Math.min(sample.size(), tried * GROWTH + 1);
      probes.addAll(probeEach(spark, settings, new ArrayList<>(sample.subList(tried, end))));
    }
    return Collections.min(probes, Comparator.comparing(SchemaProbe::verdict));
  }

  /** Static, so that the function which Spark serializes captures nothing but the settings. */
  private static List<SchemaProbe> probeEach(
      JavaSparkContext spark, TaskSettings settings, List<DumpPartition> round) {
    return spark
        .parallelize(round, round.size())
        .map(dump -> SchemaProbe.of(settings, dump))
        .collect();
  }

  private String whatWasTried(List<DumpPartition> sample) {
    return sample.size() == dumps.size()
        ? "The query runs on none of the dumps."
        : "%d of the %d dumps were tried, and the query runs on none. Raise the option sampleSize, or give a schema."
            .formatted(sample.size(), dumps.size());
  }

  private static void requireColumn(String name, List<String> ofQuery) {
    if (!ofQuery.contains(name)) {
      throw new IllegalArgumentException(
          "the schema has a column '"
              + name
              + "', but the query has "
              + String.join(", ", ofQuery));
    }
  }
}
