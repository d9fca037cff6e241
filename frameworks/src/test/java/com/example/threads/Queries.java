package com.example.threads;

import com.example.support.Dumps;
import com.example.support.Waits;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.FutureTask;

/**
 * Threads in the middle of SQL statements. The arguments are a JDBC URL, and a function that sleeps
 * for so many seconds.
 */
public final class Queries {
  /** H2 runs a statement in the thread itself, and other drivers wait for a socket. */
  private static final Set<String> IN_STATEMENT = Set.of("nap", "read0", "poll");

  private interface Work {
    void run() throws SQLException, InterruptedException;
  }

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
    start("plain", () -> execute(plain, "select 'plain', " + sleep + "(600)"), IN_STATEMENT);
    start("prepared", () -> prepare(prepared, "select ?, " + sleep + "(600)"), IN_STATEMENT);
    start("reading", () -> read(reading, "select 'reading', ?"), Set.of("nap"));
    start("finished", () -> finish(finished, "select 'finished'"), Set.of("nap"));
    Dumps.dumpAndExit();
  }

  /** Starts a thread, and returns once it is in one of some methods. */
  private static void start(String name, Work work, Set<String> methods)
      throws InterruptedException {
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> {
                  work.run();
                  return name;
                }),
            name);
    thread.start();
    Waits.until(
        () ->
            Arrays.stream(thread.getStackTrace())
                .map(StackTraceElement::getMethodName)
                .anyMatch(methods::contains));
  }

  /** H2 calls this as a function of SQL. */
  public static int nap(int seconds) throws InterruptedException {
    Thread.sleep(seconds * 1000L);
    return 0;
  }

  private static String aliasOfNap(String name) {
    return "create alias " + name + " for \"" + Queries.class.getName() + ".nap\"";
  }

  private static Connection connect(String url) throws SQLException {
    return Boolean.getBoolean("pooled") ? Pool.connect(url) : DriverManager.getConnection(url);
  }

  private static final class Pool {
    static Connection connect(String url) throws SQLException {
      HikariDataSource pool = new HikariDataSource();
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(1);
      return pool.getConnection();
    }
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

  private static void read(Connection connection, String sql)
      throws SQLException, InterruptedException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setInt(1, 7);
      try (ResultSet rows = statement.executeQuery()) {
        rows.next();
        nap(600);
      }
    }
  }

  private static void finish(Connection connection, String sql)
      throws SQLException, InterruptedException {
    try (connection) {
      execute(connection, sql);
      nap(600);
    }
  }
}
