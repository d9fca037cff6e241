package dev.heapql.benchmarks;

import dev.heapql.benchmarks.reference.ReferenceDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The indented clauses below a case, which say in SQL what its answer must be. {@code targets.txt}
 * explains them.
 *
 * @param variables the query that gives each placeholder its value
 * @param rows queries that give the answer's rows
 */
record Expectation(Map<String, String> variables, List<String> rows) {
  static final Expectation NONE = new Expectation(Map.of(), List.of());

  static Expectation parse(List<String> clauses) {
    Map<String, String> variables = new LinkedHashMap<>();
    List<String> rows = new ArrayList<>();
    for (String clause : clauses) {
      String[] parts = firstWordAndRest(clause);
      switch (parts[0]) {
        case "let" -> {
          String[] definition = firstWordAndRest(parts[1]);
          variables.put(definition[0], definition[1]);
        }
        case "rows" -> rows.add(parts[1]);
        default -> throw new IllegalArgumentException("there is no clause " + parts[0]);
      }
    }
    return new Expectation(variables, rows);
  }

  /** All the SQL, for finding the tables that it needs. */
  String sql() {
    return String.join("\n", Stream.concat(variables.values().stream(), rows.stream()).toList());
  }

  /** The text with the variables' values in place of their placeholders. */
  String expand(String text, ReferenceDatabase database) throws SQLException {
    String expanded = text;
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      expanded =
          expanded.replace("{" + variable.getKey() + "}", database.value(variable.getValue()));
    }
    return expanded;
  }

  private static String[] firstWordAndRest(String text) {
    String[] parts = text.strip().split("\\s+", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException("a clause lacks its SQL: " + text);
    }
    return parts;
  }
}
