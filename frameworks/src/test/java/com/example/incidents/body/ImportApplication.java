package com.example.incidents.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.support.Boot;
import com.fasterxml.jackson.databind.JsonNode;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The body of one request fills the heap, before the application's method is even called. */
@SpringBootApplication
public class ImportApplication {
  public static void main(String[] args) {
    byte[] rows = ("[" + "{\"a\":1},".repeat(400_000) + "null]").getBytes(UTF_8);
    Boot.start(ImportApplication.class).client().send("/import", rows);
  }

  @RestController
  static class ImportController {
    @PostMapping("/import")
    int importAll(@RequestBody JsonNode rows) {
      return rows.size();
    }
  }
}
