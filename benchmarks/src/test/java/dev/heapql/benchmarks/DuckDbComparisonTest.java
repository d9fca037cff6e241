package dev.heapql.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.benchmarks.DuckDbComparison.QueryPair;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbComparisonTest {
  private static final Path ROOT = Path.of("..");

  @TempDir Path folder;

  @Test
  void bothEnginesAgreeOnTheEightQueries() throws Exception {
    assertThat(compareOnSample()).contains("| group-by-field |", "| Geometric mean of 8 |");
  }

  @Test
  void answersThatDifferFailTheRun() throws Exception {
    Path table =
        Files.writeString(
            folder.resolve("cases.txt"),
            """
            off-by-one | all | warm | | | select count(*) from objects()
              rows select count(*) + 1 from objects
            """);

    assertThatThrownBy(() -> compareOnSample("--table", table.toString()))
        .isInstanceOf(RunFailure.class)
        .hasMessageStartingWith("the answers to off-by-one differ");
  }

  @Test
  void theTableMarksEachRatioAndTheirMean() {
    List<BenchmarkCase> cases =
        BenchmarkCase.parseAll(
            """
            keyed | all | library | 0.5 DuckDB | | a
            other | all | library | 3 DuckDB   | | b
            """);
    List<QueryPair> queries =
        List.of(
            new QueryPair(cases.get(0), "", "", List.of(9.0, 1.0, 2.0), List.of(1.0, 1.0, 5.0)),
            new QueryPair(cases.get(1), "", "", List.of(1.0), List.of(8.0)));

    assertThat(DuckDbTable.of(BenchmarkDump.sample(ROOT), "v2", queries))
        .endsWith(
            """
            | keyed | 2.000 | 1.000 | 2.00 | 0.5 DuckDB, **missed** |
            | other | 1.000 | 8.000 | 0.13 | 3 DuckDB, met |
            | Geometric mean of 2 | | | 0.50 | 1 DuckDB, met |
            """);
  }

  private String compareOnSample(String... more) throws Exception {
    Stream<String> usual =
        Stream.of(folder.toString(), "--duckdb", "--dumps=sample", "--repeats=1", "--warm-ups=0");
    BenchmarkOptions options =
        BenchmarkOptions.parse(ROOT, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    return DuckDbComparison.compare(options, options.dumps().get(0));
  }
}
