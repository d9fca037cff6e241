package dev.heapql.spark;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The jar's job for {@code spark-submit}: ranks leaks by the number of dumps that have each. */
public final class RankLeaks {
  private static final String USAGE = "the arguments are DUMPS OUTPUT [OPTION=VALUE]...";
  private static final int WRONG_CALL = 2;

  private static final String RANKING =
      """
      select signature, count(distinct dump) n from leaks where doubt is null
      group by signature order by n desc, signature
      """;
  private static final String DOUBTS =
      "select dump, taken, doubt_code, doubt from leaks where doubt is not null";

  private RankLeaks() {}

  /** Writes {@code OUTPUT/leaks} and {@code OUTPUT/doubts} as Parquet. */
  public static void main(String[] arguments) {
    try {
      if (arguments.length < 2) {
        throw new IllegalArgumentException(USAGE);
      }
      Map<String, String> options = options(List.of(arguments).subList(2, arguments.length));
      try (SparkSession spark = SparkSession.builder().appName("Rank leaks").getOrCreate()) {
        run(spark, arguments[0], new Path(arguments[1]), options);
      }
    } catch (IllegalArgumentException | IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(WRONG_CALL);
    }
  }

  private static void run(
      SparkSession spark, String dumps, Path output, Map<String, String> options)
      throws IOException {
    if (output.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(output)) {
      throw new IOException(output + " exists already; name a new folder for the output");
    }
    // Cached, so that both outputs come from one reading of the dumps.
    loadLeaks(spark, dumps, options).cache().createOrReplaceTempView("leaks");
    String doubts = new Path(output, "doubts").toString();
    String ranking = new Path(output, "leaks").toString();
    // The doubts go first, so that no ranking is ever found without them.
    spark.sql(DOUBTS).repartition(1).write().parquet(doubts);
    spark.sql(RANKING).coalesce(1).write().parquet(ranking);

    spark.read().parquet(ranking).show(/* truncate= */ false);
    long doubtful = spark.read().parquet(doubts).select("dump").distinct().count();
    System.out.println("Dumps with doubts: " + doubtful + ", in " + doubts);
  }

  private static Dataset<Row> loadLeaks(
      SparkSession spark, String dumps, Map<String, String> options) {
    Dataset<Row> leaks =
        spark
            .read()
            .format("heapql")
            .option("query", "select signature from leaks()")
            .options(options)
            .load(dumps);
    if (!List.of(leaks.columns()).contains("signature")) {
      throw new IllegalArgumentException("the query must have a column signature to rank by");
    }
    return leaks;
  }

  private static Map<String, String> options(List<String> arguments) {
    Map<String, String> options = new HashMap<>();
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      if (equals < 1) {
        throw new IllegalArgumentException("'" + argument + "' is no option: " + USAGE);
      }
      options.put(argument.substring(0, equals), argument.substring(equals + 1));
    }
    return options;
  }
}
