package com.example.incidents.healthy;

import com.example.support.Boot;
import com.example.support.Client;
import com.example.support.Dumps;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.time.Instant;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A healthy application: web, JPA, actuator, a bounded cache and a few sessions. */
@SpringBootApplication
public class ShopApplication {
  private static final int PRODUCTS = 2_000;

  public static void main(String[] args) throws IOException {
    Boot shop = Boot.start(ShopApplication.class);
    shop.bean(ProductRepository.class)
        .saveAll(IntStream.range(0, PRODUCTS).mapToObj(Product::new).toList());
    Client client = shop.client();
    for (int i = 0; i < 600; i++) {
      client.get("/products/" + i * 7 % PRODUCTS);
      if (i % 20 == 0) {
        client.get("/visit");
        client.get("/actuator/health");
      }
    }
    Dumps.dumpAndExit();
  }

  @RestController
  static class ProductController {
    private final Cache<Long, Product> popular = Caffeine.newBuilder().maximumSize(500).build();
    private final ProductRepository products;

    ProductController(ProductRepository products) {
      this.products = products;
    }

    @GetMapping("/products/{id}")
    Product product(@PathVariable("id") long id) {
      return popular.get(id, key -> products.findById(key).orElseThrow());
    }

    @GetMapping("/visit")
    void visit(HttpSession session) {
      session.setAttribute("since", Instant.now());
    }
  }
}
