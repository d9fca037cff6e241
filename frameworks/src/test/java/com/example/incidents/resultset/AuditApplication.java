package com.example.incidents.resultset;

import com.example.support.Boot;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The PostgreSQL driver reads a whole result set before the first row is handled. */
@SpringBootApplication
public class AuditApplication {
  private static final String AUDIT_LOG =
      "create view audit_log as select id, 'login' as action, repeat('Event ' || id, 30) as detail from generate_series(1, 400000) id";

  public static void main(String[] args) {
    Boot audit = Boot.start(AuditApplication.class, "spring.datasource.url=" + args[0]);
    audit.bean(JdbcTemplate.class).execute(AUDIT_LOG);
    audit.client().get("/audit/count");
  }

  @RestController
  static class AuditController {
    private final JdbcTemplate jdbc;

    AuditController(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @GetMapping("/audit/count")
    long countLogins() {
      AtomicLong logins = new AtomicLong();
      jdbc.query(
          "select id, action, detail from audit_log",
          row -> {
            if (row.getString("action").equals("login")) {
              logins.incrementAndGet();
            }
          });
      return logins.get();
    }
  }
}
