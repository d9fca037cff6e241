package dev.heapql.benchmarks.reference;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * An in-memory DuckDB, with default settings, that knows one dump's tables. A table is computed
 * when SQL first needs it, and is then kept as a Parquet file for later runs.
 */
public final class ReferenceDatabase implements AutoCloseable {
  private final DuckDBConnection connection;
  private final Path folder;
  private final List<ReferenceTable> tables;

  /** Keeps the files in a folder under {@code parent}, whose name changes if the dump does. */
  public ReferenceDatabase(Path dump, Path parent, List<ReferenceTable> tables)
      throws IOException, SQLException {
    long stamp = Files.getLastModifiedTime(dump).toMillis();
    this.folder = parent.resolve("%s-%x.tables".formatted(dump.getFileName(), stamp));
    this.tables = tables;
    this.connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
  }

  /** Copies the tables that this SQL names into DuckDB's own storage. */
  public void load(String sql) throws IOException, SQLException {
    create("table", sql);
  }

  /** Lets this SQL read its tables from their files, which takes no memory between queries. */
  public void attach(String sql) throws IOException, SQLException {
    create("view", sql);
  }

  /** The rows of a query, with each value as text. */
  public List<List<String>> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      int columns = result.getMetaData().getColumnCount();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(Objects.toString(result.getObject(column)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** The first value of a query's first row. */
  public String value(String sql) throws SQLException {
    List<List<String>> rows = rows(sql);
    if (rows.isEmpty()) {
      throw new SQLException("there is no row in: " + sql);
    }
    return rows.get(0).get(0);
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void create(String kind, String sql) throws IOException, SQLException {
    for (ReferenceTable table : tables) {
      if (table.isNamedIn(sql)) {
        execute(
            "create %s if not exists %s as from %s".formatted(kind, table.name(), fileOf(table)));
      }
    }
  }

  /** The table's file, as a literal of SQL. It appears only when whole. */
  private String fileOf(ReferenceTable table) throws IOException, SQLException {
    Path file = folder.resolve(table.name() + ".parquet");
    if (!Files.exists(file)) {
      System.err.println("Writing " + file);
      Path partial = Files.createTempFile(Files.createDirectories(folder), table.name(), ".part");
      execute("create table filling (" + table.columns() + ")");
      try (DuckDBAppender appender = connection.createAppender("filling")) {
        table.filler().fill(appender);
      }
      execute("copy filling to " + literal(partial) + " (format parquet); drop table filling");
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return literal(file);
  }

  /** A file as a literal of SQL. */
  public static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
