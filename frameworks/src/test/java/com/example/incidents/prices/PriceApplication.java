package com.example.incidents.prices;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A Caffeine cache without a bound, whose keys never repeat. */
@SpringBootApplication
public class PriceApplication {
  public static void main(String[] args) throws IOException {
    Client client = Boot.start(PriceApplication.class).client();
    for (int customer = 0; customer < 300; customer++) {
      client.get("/catalog?customer=c" + customer);
    }
    Dumps.dumpAndExit();
  }

  @RestController
  static class CatalogController {
    private final PriceService prices;

    CatalogController(PriceService prices) {
      this.prices = prices;
    }

    @GetMapping("/catalog")
    BigDecimal total(@RequestParam("customer") String customer) {
      return IntStream.range(0, 500)
          .mapToObj(item -> prices.quote(customer, "SKU-" + item).price())
          .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
  }
}
