package dev.heapql.benchmarks;

import dev.heapql.benchmarks.BenchmarkCase.Target;
import dev.heapql.benchmarks.DuckDbComparison.QueryPair;
import java.util.List;
import java.util.Locale;

/** Writes the comparison with DuckDB as Markdown. */
final class DuckDbTable {
  private static final Target MEAN_TARGET = Target.parse("1 DuckDB");

  private static final String HEADER =
      """
      ### %s, beside DuckDB %s

      | Query | HeapQL, s | DuckDB, s | Ratio | Target |
      |---|--:|--:|--:|---|
      """;

  private DuckDbTable() {}

  static String of(BenchmarkDump dump, String version, List<QueryPair> queries) {
    StringBuilder text = new StringBuilder(HEADER.formatted(dump.name(), version));
    for (QueryPair query : queries) {
      Target target = query.source().targetOn(dump);
      text.append(
          String.format(
              Locale.ROOT,
              "| %s | %.3f | %.3f | %.2f | %s |\n",
              query.source().name(),
              Statistics.median(query.own()),
              Statistics.median(query.other()),
              query.ratio(),
              target == null ? "" : target.verdict(query.ratio())));
    }
    if (queries.size() > 1) {
      double mean = Statistics.geometricMean(queries.stream().map(QueryPair::ratio).toList());
      text.append(
          String.format(
              Locale.ROOT,
              "| Geometric mean of %d | | | %.2f | %s |\n",
              queries.size(),
              mean,
              MEAN_TARGET.verdict(mean)));
    }
    return text.toString();
  }
}
