package com.example.threads;

import com.example.support.Dumps;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Threads in the middle of SQL statements. The arguments are a JDBC URL, and a function that sleeps
 * for so many seconds.
 */
public final class Queries {
  private Queries() {}

  public static void main(String[] args) throws Exception {
    String url = args[0];
    String sleep = args[1];
    if (url.startsWith("jdbc:h2:")) {
      connect(url).createStatement().execute(aliasOfNap(sleep));
    }
    Connection plain = connect(url);
    Connection prepared = connect(url);
    Connection reading = connect(url);
    Connection finished = connect(url);
    Thread[] running = {
      Workers.start("plain", () -> execute(plain, "select 'plain', " + sleep + "(600)")),
      Workers.start("prepared", () -> prepare(prepared, "select ?, " + sleep + "(600)"))
    };
    Workers.stall("reading", () -> read(reading, "select 'reading', ?"));
    Workers.stall("finished", () -> finish(finished, "select 'finished'"));
    for (Thread thread : running) {
      Workers.until(() -> Workers.isIn(thread, "nap") || Workers.isIn(thread, "poll", "read0"));
    }
    Dumps.dumpAndExit();
  }

  /** H2 calls this as a function of SQL. */
  public static int nap(int seconds) throws InterruptedException {
    Thread.sleep(seconds * 1000L);
    return 0;
  }

  private static String aliasOfNap(String name) {
    return "create alias " + name + " for '" + Queries.class.getName() + ".nap'";
  }

  private static Connection connect(String url) throws SQLException {
    return DriverManager.getConnection(url);
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void prepare(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, 7);
      statement.execute();
    }
  }

  private static void read(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, 7);
      try (ResultSet rows = statement.executeQuery()) {
        rows.next();
        Workers.sleepForever();
      }
    }
  }

  private static void finish(Connection connection, String sql) throws SQLException {
    try (connection) {
      execute(connection, sql);
      Workers.sleepForever();
    }
  }
}
