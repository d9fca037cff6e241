package com.example.incidents.meters;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A timer is tagged with the id of the order, so that each order adds a meter. */
@SpringBootApplication
public class CheckoutApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(CheckoutApplication.class).client();
    for (int batch = 0; batch < 100; batch++) {
      client.get("/checkout/" + batch);
    }
    Dumps.dumpAndExit();
  }

  @RestController
  static class CheckoutController {
    private static final int BATCH = 300;

    private final MeterRegistry meters;

    CheckoutController(MeterRegistry meters) {
      this.meters = meters;
    }

    @GetMapping("/checkout/{batch}")
    void checkout(@PathVariable("batch") int batch) {
      for (int i = 0; i < BATCH; i++) {
        meters
            .timer(
                "checkout.duration",
                "country",
                i % 2 == 0 ? "DE" : "FR",
                "orderId",
                "order-" + (batch * BATCH + i))
            .record(Duration.ofMillis(i));
      }
    }
  }
}
