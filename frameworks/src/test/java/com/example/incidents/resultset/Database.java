package com.example.incidents.resultset;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.h2.tools.Server;

/** H2 behind PostgreSQL's protocol, in a JVM of its own, which ends when its parent does. */
public final class Database {
  private static final String AUDIT_LOG =
      "create view audit_log as select x id, 'login' action, repeat('Event ' || x, 30) detail from system_range(1, 200000) as numbers(x)";

  private Database() {}

  /** Starts it, and gives its JDBC URL. */
  static String start() throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dh2.bindAddress=127.0.0.1",
                "-cp",
                System.getProperty("java.class.path"),
                Database.class.getName())
            .start();
    return "jdbc:postgresql://127.0.0.1:%s/audit?assumeMinServerVersion=9.4"
        .formatted(process.inputReader().readLine());
  }

  public static void main(String[] args) throws IOException, SQLException {
    String name = "mem:audit;MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE";
    try (Connection connection = DriverManager.getConnection("jdbc:h2:" + name, "sa", "sa")) {
      connection.createStatement().execute(AUDIT_LOG);
      System.out.println(
          Server.createPgServer("-pgPort", "0", "-pgDaemon", "-key", "audit", name)
              .start()
              .getPort());
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
