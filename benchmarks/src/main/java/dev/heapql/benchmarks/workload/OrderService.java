package dev.heapql.benchmarks.workload;

import dev.heapql.benchmarks.workload.Order.Address;
import dev.heapql.benchmarks.workload.Order.Customer;
import dev.heapql.benchmarks.workload.Order.LineItem;
import dev.heapql.benchmarks.workload.Order.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** A service's caches: 1.3 million orders, of which a million are closed but never evicted. */
final class OrderService {
  private static final int ORDERS = 1_300_000;
  private static final int ORDERS_PER_CUSTOMER = 4;
  private static final int PRODUCTS = 50_000;
  private static final int CITIES = 500;

  private final SplittableRandom random = new SplittableRandom(1);

  final Map<String, Customer> customersByEmail = new ConcurrentHashMap<>();
  final Map<String, Order> ordersById = new HashMap<>();
  final Map<Long, Order> awaitingRefund = new ConcurrentHashMap<>();
  final List<Order> auditTrail = new ArrayList<>();

  OrderService(Scale scale) {
    int orders = scale.of(ORDERS);
    Customer[] customers = new Customer[scale.of(ORDERS / ORDERS_PER_CUSTOMER)];
    Arrays.setAll(customers, this::register);
    for (int number = 0; number < orders; number++) {
      Customer customer = customers[random.nextInt(customers.length)];
      Order order = new Order(number, customer, randomStatus(), randomLines());
      if (number == orders / 2) {
        order.attachment = new Needle();
      }
      file(order);
    }
  }

  private Customer register(int id) {
    Address address = new Address("City " + random.nextInt(CITIES), random.nextInt(100_000));
    Customer customer =
        new Customer(id, "customer" + id + "@example.com", "Customer " + id, address);
    customersByEmail.put(customer.email(), customer);
    return customer;
  }

  /** Gives closed orders three different holders, so that their paths have three shapes. */
  private void file(Order order) {
    if (order.status == Status.CANCELLED) {
      awaitingRefund.put(order.number, order);
    } else {
      ordersById.put(order.id, order);
    }
    if (order.closed && order.number % 10 == 0) {
      auditTrail.add(order);
    }
  }

  private Status randomStatus() {
    int percentile = random.nextInt(100);
    if (percentile < 70) {
      return Status.DELIVERED;
    }
    if (percentile < 77) {
      return Status.CANCELLED;
    }
    return List.of(Status.NEW, Status.PAID, Status.SHIPPED).get(percentile % 3);
  }

  private List<LineItem> randomLines() {
    List<LineItem> lines = new ArrayList<>();
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      String sku = "SKU-WAREHOUSE-" + (100_000 + random.nextInt(PRODUCTS));
      lines.add(new LineItem(sku, random.nextInt(1, 5), random.nextLong(100, 20_000), 0));
    }
    return lines;
  }
}
