package dev.heapql.benchmarks.reference;

import java.io.IOException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.duckdb.DuckDBAppender;

/**
 * A table that SQL about a dump may name.
 *
 * @param columns as in {@code create table}
 */
public record ReferenceTable(String name, String columns, Filler filler) {
  /** Produces a table's rows. */
  public interface Filler {
    void fill(DuckDBAppender table) throws IOException, SQLException;
  }

  boolean isNamedIn(String sql) {
    return Pattern.compile("(?i)\\b(from|join)\\s+" + name + "\\b").matcher(sql).find();
  }
}
