package dev.heapql.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.heapql.benchmarks.reference.ReferenceDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The indented clauses below a case, which say in SQL what its answer must be. {@code targets.txt}
 * explains them.
 */
record Expectation(List<Clause> clauses) {
  static final Expectation NONE = new Expectation(List.of());

  private static final Pattern CLAUSE =
      Pattern.compile("\\s*(?:([\\w ]+): +)?(rows|holds|let +(\\w+)) +(.+)");

  enum Kind {
    LET,
    ROWS,
    HOLDS
  }

  /**
   * One clause.
   *
   * @param dumps those that it is about, named as a case names them
   * @param variable the placeholder that a {@code let} fills in; otherwise empty
   */
  record Clause(List<String> dumps, Kind kind, String variable, String sql) {}

  static Expectation parse(List<String> lines) {
    return new Expectation(lines.stream().map(Expectation::parseClause).toList());
  }

  /** The clauses that are about this dump. */
  Expectation on(BenchmarkDump dump) {
    return new Expectation(clauses.stream().filter(each -> dump.isAmong(each.dumps())).toList());
  }

  List<String> sqlOf(Kind kind) {
    return clauses.stream().filter(each -> each.kind() == kind).map(Clause::sql).toList();
  }

  boolean checksAnything() {
    return clauses.stream().anyMatch(each -> each.kind() != Kind.LET);
  }

  /** All the SQL, for finding the tables that it needs. */
  String sql() {
    return clauses.stream().map(Clause::sql).collect(Collectors.joining("\n"));
  }

  /** The text with the variables' values in place of their placeholders. */
  String expand(String text, ReferenceDatabase database) throws SQLException {
    String expanded = text;
    for (Clause clause : clauses) {
      String placeholder = "{" + clause.variable() + "}";
      if (clause.kind() == Kind.LET && expanded.contains(placeholder)) {
        expanded = expanded.replace(placeholder, database.value(clause.sql()));
      }
    }
    return expanded;
  }

  private static Clause parseClause(String line) {
    Matcher parts = CLAUSE.matcher(line);
    if (!parts.matches()) {
      throw new IllegalArgumentException("a clause is let, rows or holds, and then SQL: " + line);
    }
    List<String> dumps = List.of(requireNonNullElse(parts.group(1), "all").split(" +"));
    String variable = requireNonNullElse(parts.group(3), "");
    Kind kind =
        variable.isEmpty() ? Kind.valueOf(parts.group(2).toUpperCase(Locale.ROOT)) : Kind.LET;
    return new Clause(dumps, kind, variable, parts.group(4));
  }
}
