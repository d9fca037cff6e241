package dev.heapql.benchmarks.shop;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** Starts the shop on the loopback address, and has each customer visit it once over HTTP. */
@SpringBootApplication
public class ShopApplication {
  private static final int PRODUCTS = 5000;
  private static final int PURCHASES_PER_CUSTOMER = 8;
  private static final int ITEMS_PER_PURCHASE = 4;

  /** Returns the running application, in which one cached JSON tree holds the needle. */
  public static Object serve(int customers, Object needle) throws IOException {
    ApplicationContext shop = SpringApplication.run(ShopApplication.class);
    fill(shop.getBean(JdbcTemplate.class), customers);
    String port = shop.getEnvironment().getRequiredProperty("local.server.port");
    for (int customer = 0; customer < customers; customer++) {
      get(URI.create("http://127.0.0.1:%s/customers/%d/purchases".formatted(port, customer)));
    }
    requireNonNull(shop.getBean(HistoryController.class).histories.getIfPresent(customers / 2L))
        .addPOJO(needle);
    return shop;
  }

  private static void fill(JdbcTemplate database, int customers) {
    int purchases = customers * PURCHASES_PER_CUSTOMER;
    database.update(
        """
        insert into product (id, name, price)
        select x, 'Product ' || x, 1.99 + x * 0.05 from system_range(0, ? - 1)
        """,
        PRODUCTS);
    database.update(
        """
        insert into purchase (id, customer, reference, placed)
        select x, mod(x, ?), 'ORD-2024-' || x, dateadd(minute, x, timestamp '2024-01-01 00:00:00')
        from system_range(0, ? - 1)
        """,
        customers,
        purchases);
    database.update(
        """
        insert into line_item (id, purchase_id, product_id, quantity)
        select x, x / ?, mod(x * x / 7, ?), 1 + mod(x, 5) from system_range(0, ? - 1)
        """,
        ITEMS_PER_PURCHASE,
        PRODUCTS,
        purchases * ITEMS_PER_PURCHASE);
  }

  /** It sends no cookie, so each request opens a session. */
  private static void get(URI page) throws IOException {
    try (InputStream answer = page.toURL().openStream()) {
      answer.transferTo(OutputStream.nullOutputStream());
    }
  }
}
