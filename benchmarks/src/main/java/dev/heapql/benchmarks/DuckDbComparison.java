package dev.heapql.benchmarks;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Row;
import dev.heapql.benchmarks.reference.ExportedTables;
import dev.heapql.benchmarks.reference.ReferenceDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.cli.ParseException;

/**
 * Times queries in HeapQL and in DuckDB, in one process. Each round runs every query in one engine
 * and then in the other, from its text to its last row, and compares the two answers.
 */
public final class DuckDbComparison {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  private final Heap heap;
  private final ReferenceDatabase duckDb;

  /** A case's query in both languages, and the seconds that each run of it took. */
  record QueryPair(
      BenchmarkCase source, String heapQl, String sql, List<Double> own, List<Double> other) {
    double ratio() {
      return Statistics.median(own) / Statistics.median(other);
    }
  }

  private DuckDbComparison(Heap heap, ReferenceDatabase duckDb) {
    this.heap = heap;
    this.duckDb = duckDb;
  }

  /** Takes the runner's own arguments. Exits with 1 if a query fails or two answers differ. */
  public static void main(String[] arguments) throws IOException, ParseException {
    BenchmarkOptions options =
        BenchmarkOptions.parse(Path.of(System.getProperty("heapql.root", ".")), arguments);
    try {
      for (BenchmarkDump dump : options.dumps()) {
        System.out.println(compare(options, dump));
      }
    } catch (RunFailure | HeapQlException | SQLException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }

  /** The figures for one dump, as Markdown. */
  static String compare(BenchmarkOptions options, BenchmarkDump dump)
      throws IOException, SQLException, RunFailure {
    try (Heap heap = Heap.open(dump.file(), HeapOptions.defaults().withThreads(THREADS));
        ReferenceDatabase duckDb =
            new ReferenceDatabase(dump.file(), options.folder(), ExportedTables.of(heap))) {
      duckDb.execute("set threads = " + THREADS);
      heap.buildIndex(new Cancellation());
      DuckDbComparison comparison = new DuckDbComparison(heap, duckDb);
      List<QueryPair> queries = new ArrayList<>();
      for (BenchmarkCase each : options.casesOn(dump)) {
        queries.add(comparison.prepare(each, dump));
      }
      for (int round = 1 - options.warmUps(); round <= options.repeats(); round++) {
        for (QueryPair query : queries) {
          System.err.printf("%s, %s: ", dump.name(), round > 0 ? "round " + round : "warm-up");
          comparison.runBoth(query, /* counts= */ round > 0);
        }
      }
      return DuckDbTable.of(dump, duckDb.value("select version()"), queries);
    }
  }

  private QueryPair prepare(BenchmarkCase each, BenchmarkDump dump)
      throws IOException, SQLException, RunFailure {
    Expectation expectation = each.expectation().on(dump);
    List<String> sql = expectation.sqlOf(Expectation.Kind.ROWS);
    if (sql.size() != 1) {
      throw new RunFailure(each.name() + " needs one rows clause, for DuckDB to run");
    }
    duckDb.load(expectation.sql());
    return new QueryPair(
        each,
        expectation.expand(each.query(), duckDb),
        expectation.expand(sql.get(0), duckDb),
        new ArrayList<>(),
        new ArrayList<>());
  }

  private void runBoth(QueryPair query, boolean counts) throws SQLException, RunFailure {
    long start = System.nanoTime();
    List<List<String>> own = heap.query(query.heapQl()).stream().map(this::texts).toList();
    long between = System.nanoTime();
    List<List<String>> other = duckDb.rows(query.sql());
    double otherSeconds = (System.nanoTime() - between) / 1e9;
    double ownSeconds = (between - start) / 1e9;

    String name = query.source().name();
    System.err.printf(Locale.ROOT, "%s: %.3f s, DuckDB %.3f s%n", name, ownSeconds, otherSeconds);
    if (!own.equals(other)) {
      throw new RunFailure(
          "the answers to %s differ%nHeapQL: %s%nDuckDB: %s".formatted(name, own, other));
    }
    if (counts) {
      query.own().add(ownSeconds);
      query.other().add(otherSeconds);
    }
  }

  private List<String> texts(Row row) {
    return IntStream.range(0, row.columns().size())
        .mapToObj(column -> String.valueOf(row.get(column)))
        .toList();
  }
}
