package dev.heapql.benchmarks;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.benchmarks.reference.ExportedTables;
import dev.heapql.benchmarks.reference.ReferenceDatabase;
import dev.heapql.benchmarks.reference.ReferenceTable;
import dev.heapql.benchmarks.reference.SharkTables;
import dev.heapql.benchmarks.reference.WorkloadTables;
import dev.heapql.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is known of one dump: it fills in the cases' placeholders, and checks their answers. */
final class DumpTruth implements AutoCloseable {
  private final BenchmarkDump dump;
  private final WorkFolder work;
  private final ReferenceDatabase database;
  private final AnswerChecker checker;
  private final Set<CheckedAnswer> checked = new HashSet<>();

  private record CheckedAnswer(Expectation expectation, long checksum) {}

  /** Makes all the tables that the cases need now, so that none is made between two timings. */
  DumpTruth(BenchmarkOptions options, BenchmarkDump dump, Path cache, WorkFolder work)
      throws IOException, SQLException {
    this.dump = dump;
    this.work = work;
    try (Heap heap = Heap.open(dump.file(), HeapOptions.defaults().withCacheDirectory(cache))) {
      database = new ReferenceDatabase(dump.file(), options.folder(), tables(options, heap));
      database.execute("set temp_directory = " + ReferenceDatabase.literal(work.resolve("spill")));
      for (BenchmarkCase each : options.casesOn(dump)) {
        database.attach(each.expectation().on(dump).sql());
      }
    }
    checker = new AnswerChecker(database);
  }

  String queryOf(BenchmarkCase each) throws RunFailure {
    try {
      return each.expectation().on(dump).expand(work.expand(each.query(), dump), database);
    } catch (SQLException e) {
      throw new RunFailure("a placeholder has no value: " + e.getMessage());
    }
  }

  /** Throws if the answer is wrong. Bytes that passed before are not read into DuckDB again. */
  void check(BenchmarkCase each, Path answer, long checksum) throws RunFailure {
    CheckedAnswer key = new CheckedAnswer(each.expectation().on(dump), checksum);
    // A case that prints nothing has its answer in another file.
    if (key.expectation().checksAnything() && (checksum == 0 || !checked.contains(key))) {
      checker.check(key.expectation(), answer, each.format(), sql -> work.expand(sql, dump));
      checked.add(key);
    }
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }

  private List<ReferenceTable> tables(BenchmarkOptions options, Heap heap) throws IOException {
    List<ReferenceTable> tables = new ArrayList<>(ExportedTables.of(heap));
    tables.addAll(SharkTables.of(dump.file()));
    Workload workload = dump.workload();
    if (workload != null) {
      tables.add(
          WorkloadTables.histogram(JavaCommands.histogram(options.root(), workload, dump.scale())));
    }
    if (workload == Workload.ORDERS) {
      tables.add(WorkloadTables.orders(dump.scale()));
    }
    return tables;
  }
}
