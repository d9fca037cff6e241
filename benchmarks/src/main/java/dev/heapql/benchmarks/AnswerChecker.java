package dev.heapql.benchmarks;

import dev.heapql.benchmarks.Expectation.Kind;
import dev.heapql.benchmarks.reference.ReferenceDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Checks what a case printed against its {@link Expectation}, by reading it into DuckDB. */
final class AnswerChecker {
  private static final String DELIMITED =
      "from read_csv(%s, header = true, all_varchar = true, max_line_size = 50_000_000, %s)";

  private final ReferenceDatabase database;

  AnswerChecker(ReferenceDatabase database) throws IOException, SQLException {
    this.database = database;
    database.execute(BenchmarkOptions.resource("macros.sql"));
  }

  /**
   * Throws unless the answer meets every clause.
   *
   * @param placeholders fills in those that the expectation does not define itself
   */
  void check(Expectation expected, Path answer, String format, UnaryOperator<String> placeholders)
      throws RunFailure {
    try {
      database.execute("create or replace view answer as " + reader(answer, format));
      for (String sql : expected.sqlOf(Kind.ROWS)) {
        requireRows(expected.expand(placeholders.apply(sql), database));
      }
      for (String sql : expected.sqlOf(Kind.HOLDS)) {
        requireTrue(expected.expand(placeholders.apply(sql), database));
      }
    } catch (SQLException e) {
      throw new RunFailure("the answer could not be checked: " + e.getMessage());
    }
  }

  private static String reader(Path answer, String format) {
    String file = ReferenceDatabase.literal(answer);
    return switch (format) {
      case "csv" ->
          DELIMITED.formatted(
              file, "delim = ',', quote = '\"', escape = '\"', allow_quoted_nulls = false");
      case "tsv" -> DELIMITED.formatted(file, "delim = '\t', quote = '', escape = ''");
      case "json", "jsonl" -> "from read_json(" + file + ")";
      default -> "select unnest(string_split(content, chr(10))) line from read_text(" + file + ")";
    };
  }

  private void requireTrue(String sql) throws SQLException, RunFailure {
    String allTrue = "select count(*) > 0 and count(*) = count_if(#1) from (" + sql + ")";
    if (!database.value(allTrue).equals("true")) {
      throw wrongAnswer("this does not hold: " + sql);
    }
  }

  private void requireRows(String sql) throws SQLException, RunFailure {
    boolean ordered = sql.contains("order by");
    if (!digest(answerAs(sql), ordered).equals(digest(sql, ordered))) {
      throw wrongAnswer("it differs from " + sql + "\nThat gives " + firstRows(sql));
    }
  }

  /** The answer's columns that a query has too, in that query's types. */
  private String answerAs(String sql) throws SQLException {
    List<List<String>> wanted = database.rows("describe " + sql);
    boolean byPosition = wanted.size() == database.rows("describe answer").size();
    List<String> columns = new ArrayList<>();
    for (List<String> nameAndType : wanted) {
      String column = byPosition ? "#" + (columns.size() + 1) : '"' + nameAndType.get(0) + '"';
      columns.add("cast(%s as %s)".formatted(column, nameAndType.get(1)));
    }
    return "select " + String.join(", ", columns) + " from answer";
  }

  /** The number of rows and the sum of their hashes, so that neither side is ever held whole. */
  private List<List<String>> digest(String sql, boolean ordered) throws SQLException {
    String position = ordered ? "row_number() over ()" : "0";
    return database.rows(
        "select count(*), sum(h) from (select hash(%s, *columns(*)) h from (%s))"
            .formatted(position, sql));
  }

  private RunFailure wrongAnswer(String reason) throws SQLException {
    return new RunFailure(
        "wrong answer: " + reason + "\nThe answer has " + firstRows("from answer"));
  }

  private String firstRows(String sql) throws SQLException {
    String count = database.value("select count(*) from (" + sql + ")");
    return count + " rows: " + database.rows("from (" + sql + ") limit 5");
  }
}
