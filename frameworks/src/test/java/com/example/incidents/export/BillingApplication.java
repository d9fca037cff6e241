package com.example.incidents.export;

import com.example.support.Boot;
import com.example.support.Dumps;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An export loads a whole table through Hibernate, and runs out of memory. */
@SpringBootApplication
public class BillingApplication {
  public static void main(String[] args) {
    Boot billing =
        Boot.start(
            BillingApplication.class,
            "spring.datasource.url=jdbc:h2:"
                + Dumps.folder().resolve("billing")
                + ";CACHE_SIZE=1024;LAZY_QUERY_EXECUTION=1",
            "spring.jpa.hibernate.ddl-auto=create");
    for (int first = 0; first < 100_000; first += 5_000) {
      billing
          .bean(JdbcTemplate.class)
          .update(
              "insert into invoice(id, customer, total, notes) select x, 'Customer ' || x, x / 100.0, repeat('Note ' || x, 40) from system_range(?, ?)",
              first,
              first + 4_999);
    }
    billing.client().get("/invoices/export");
  }

  @RestController
  static class ExportController {
    private final ExportService exports;

    ExportController(ExportService exports) {
      this.exports = exports;
    }

    @GetMapping("/invoices/export")
    String export() {
      return exports.exportAll();
    }
  }
}
