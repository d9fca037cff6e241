package dev.heapql.examples.sample;

import dev.heapql.examples.sample.SampleObject.Instance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The shop's orders. Each has its own copies of strings, as if parsed from a server's reply. */
final class OrderBook {
  private static final int ORDERS = 48;
  private static final int CUSTOMERS = 8;
  private static final List<String> STATUSES =
      List.of("NEW", "PAID", "SHIPPED", "DELIVERED", "CANCELLED");
  private static final List<String> CITIES = List.of("Lisbon", "Zürich", "東京");
  private static final List<String> PRODUCTS =
      List.of("Espresso cup", "Milk jug", "Coffee grinder", "Café filter, pack of 100", "Kettle");

  final List<Instance> orders = new ArrayList<>();
  final Instance repository;
  private final SampleHeap heap;
  private final SampleCollections containers;

  /** The algorithm of this class is specified, so a seed gives the same orders on every JDK. */
  private final Random random = new Random(7);

  OrderBook(SampleHeap heap, SampleCollections containers) {
    this.heap = heap;
    this.containers = containers;
    List<Instance> statuses = IntStream.range(0, STATUSES.size()).mapToObj(this::status).toList();
    List<Instance> customers =
        IntStream.rangeClosed(1, CUSTOMERS).mapToObj(this::customer).toList();
    Map<String, Instance> byId = new LinkedHashMap<>();
    List<Instance> history = new ArrayList<>();
    for (int number = 1001; number <= 1000 + ORDERS; number++) {
      int ordinal = random.nextInt(STATUSES.size());
      boolean closed = ordinal >= STATUSES.indexOf("DELIVERED");
      Instance order = order("A-" + number, customers.get(random.nextInt(CUSTOMERS)));
      orders.add(order.set("status", statuses.get(ordinal)).set("closed", closed));
      // A delivered order has two holders, and a cancelled one only the history.
      if (closed) {
        history.add(order);
      }
      if (ordinal != STATUSES.indexOf("CANCELLED")) {
        byId.put("A-" + number, order);
      }
    }
    repository =
        heap.create("com.example.shop.OrderRepository")
            .set("byId", containers.hashMap(byId))
            .set("history", containers.arrayList(history));
  }

  Instance order(String id, Instance customer) {
    List<Instance> items = new ArrayList<>();
    long total = 0;
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int product = random.nextInt(PRODUCTS.size());
      int quantity = 1 + random.nextInt(3);
      long price = 450 + 700L * product;
      total += quantity * price;
      items.add(
          heap.create("com.example.shop.LineItem")
              .set("product", heap.string(PRODUCTS.get(product)))
              .set("quantity", quantity)
              .set("price", price));
    }
    return heap.create("com.example.shop.Order")
        .set("id", heap.string(id))
        .set("customer", customer)
        .set("items", containers.arrayList(items))
        .set("tags", containers.arrayList(List.of()))
        .set("total", total);
  }

  private Instance status(int ordinal) {
    String name = STATUSES.get(ordinal);
    Instance constant = heap.create("com.example.shop.Order$Status");
    constant.type.set(name, constant);
    return constant.set("name", heap.string(name)).set("ordinal", ordinal);
  }

  private Instance customer(int number) {
    return heap.create("com.example.shop.Customer")
        .set("name", heap.string("Customer " + number))
        .set("email", heap.string("customer" + number + "@example.com"))
        .set("city", heap.string(CITIES.get(number % CITIES.size())))
        .set("points", heap.create("java.lang.Integer").set("value", 150 * number));
  }
}
