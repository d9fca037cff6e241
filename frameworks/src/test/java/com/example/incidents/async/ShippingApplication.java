package com.example.incidents.async;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.example.support.SilentPeer;
import com.example.support.Waits;
import java.io.IOException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Spring's executor for async methods backs up, as remote calls hold all pooled connections. */
@EnableAsync
@SpringBootApplication
public class ShippingApplication {
  private static final int CONNECTIONS = 2;
  private static final int DEFAULT_WORKERS = 8;

  public static void main(String[] args) throws IOException, InterruptedException {
    Client client =
        Boot.start(
                ShippingApplication.class,
                "spring.datasource.hikari.maximum-pool-size=" + CONNECTIONS,
                "spring.datasource.hikari.connection-timeout=600000")
            .client();
    for (int i = 0; i < CONNECTIONS; i++) {
      client.getInBackground("/labels");
    }
    SilentPeer.awaitCalls(CONNECTIONS);
    if (args[0].equals("async")) {
      for (int batch = 0; batch < 40; batch++) {
        client.get("/shipments");
      }
    } else {
      for (int i = 0; i < DEFAULT_WORKERS; i++) {
        client.getInBackground("/status");
      }
    }
    Waits.untilThreadsWaitIn("borrow", DEFAULT_WORKERS);
    Dumps.dumpAndExit();
  }

  @Service
  static class LabelService {
    @Transactional
    public int printLabel() {
      return SilentPeer.call().nextInt();
    }
  }

  @Service
  static class TrackingService {
    private final JdbcTemplate jdbc;

    TrackingService(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Async
    public void recordScan(String parcel) {
      status(parcel);
    }

    public String status(String parcel) {
      return jdbc.queryForObject("select upper(?)", String.class, parcel);
    }
  }

  @RestController
  static class ShippingController {
    private final LabelService labels;
    private final TrackingService tracking;

    ShippingController(LabelService labels, TrackingService tracking) {
      this.labels = labels;
      this.tracking = tracking;
    }

    @GetMapping("/labels")
    int label() {
      return labels.printLabel();
    }

    @GetMapping("/status")
    String status() {
      return tracking.status("parcel");
    }

    @GetMapping("/shipments")
    void scanAll() {
      for (int parcel = 0; parcel < 1_000; parcel++) {
        tracking.recordScan("parcel " + parcel);
      }
    }
  }
}
