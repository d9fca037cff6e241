package dev.heapql.frameworks;

import static dev.heapql.frameworks.Answers.certain;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.threads.Queries;
import com.example.threads.SlowNetty;
import com.example.threads.web.SlowApplication;
import dev.heapql.Heap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The request and the SQL statement that a thread is working on, in real servers and drivers. */
class ThreadWorkTest {
  private static final String STARTER = "org.springframework.boot:spring-boot-starter";

  @TempDir Path folder;

  @ParameterizedTest(name = "{0} of Spring Boot {1}")
  @CsvSource({
    "tomcat, 2.7.18, 5.3.31",
    "tomcat, 3.5.16, 6.2.12",
    "jetty, 2.7.18, 5.3.31",
    "jetty, 3.5.16, 6.2.12",
    "undertow, 3.5.16, 6.2.12"
  })
  void aServletContainersThreadsShowTheirRequests(String server, String boot, String spring)
      throws IOException {
    assertRequests(
        Program.of(SlowApplication.class)
            .with(STARTER + "-json:" + boot, STARTER + "-" + server + ":" + boot)
            .with("org.springframework:spring-webmvc:" + spring));
  }

  @Test
  void reactorNettysEventLoopsShowTheirRequests() throws IOException {
    assertRequests(Program.of(SlowApplication.class).with(STARTER + "-webflux:3.5.16"));
  }

  @ParameterizedTest
  @ValueSource(strings = {Jars.NETTY_4_1, Jars.NETTY_4_2})
  void nettysEventLoopsShowTheirRequests(String netty) throws IOException {
    assertRequests(Program.of(SlowNetty.class).with(netty));
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.h2database:h2:1.4.200", Jars.H2})
  void threadsShowTheirStatementsInH2(String driver) throws IOException {
    assertStatements(driver, "jdbc:h2:mem:test", "nap");
  }

  @Test
  void aPoolsWrappersDoNotHideTheStatements() throws IOException {
    assertStatements(
        Program.of(Queries.class)
            .with(Jars.H2, "com.zaxxer:HikariCP:6.3.3")
            .jvmOptions("-Dpooled=true"),
        folder,
        "jdbc:h2:mem:test",
        "nap");
  }

  @Test
  void threadsShowTheirStatementsInPostgreSql() throws IOException {
    try (DatabaseServer server = DatabaseServer.postgreSql(folder)) {
      assertStatements("org.postgresql:postgresql:9.4.1212", server.url(), "pg_sleep");
      assertStatements(Jars.POSTGRESQL, server.url(), "pg_sleep");
    }
  }

  @Test
  void threadsShowTheirStatementsInMySql() throws IOException {
    try (DatabaseServer server = DatabaseServer.mySql(folder)) {
      assertStatements("com.mysql:mysql-connector-j:8.0.33", server.url(), "sleep");
      assertStatements("com.mysql:mysql-connector-j:9.4.0", server.url(), "sleep");
      assertStatements(
          "org.mariadb.jdbc:mariadb-java-client:3.5.6",
          server.url().replace("jdbc:mysql", "jdbc:mariadb"),
          "sleep");
    }
  }

  private void assertRequests(Program program) throws IOException {
    try (Heap heap = program.open(folder)) {
      assertThat(certain(heap, "select request, app_frame from threads() where request != null"))
          .allMatch(row -> row.matches(".* \\| com.example.threads.*\\.(slow|channelRead0)\\(.*"))
          .extracting(row -> row.substring(0, row.indexOf(" | ")))
          .containsExactlyInAnyOrder("GET /slow/report?year=2024", "POST /slow/upload");
    }
  }

  private void assertStatements(String driver, String url, String sleep) throws IOException {
    Path own = folder.resolve(driver.replace(':', '-'));
    assertStatements(Program.of(Queries.class).with(driver), own, url, sleep);
  }

  private static void assertStatements(Program program, Path folder, String url, String sleep)
      throws IOException {
    try (Heap heap = program.arguments(url, sleep).open(folder)) {
      List<String> statements = certain(heap, "select name, sql from threads() where sql != null");

      // PostgreSQL's driver numbers the parameters, and MySQL's sends their values in their place.
      assertThat(statements)
          .as(folder.toString())
          .extracting(row -> row.replace("$1", "?").replace("select 7", "select ?"))
          .containsExactlyInAnyOrder(
              "plain | select 'plain', " + sleep + "(600)",
              "prepared | select ?, " + sleep + "(600)",
              "reading | select 'reading', ?");
    }
  }
}
