package dev.heapql.benchmarks.workload;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order in {@link OrderService}'s caches. */
final class Order {
  enum Status {
    NEW,
    PAID,
    SHIPPED,
    DELIVERED,
    CANCELLED
  }

  record Customer(long id, String email, String name, Address address) {}

  record Address(String city, int postcode) {}

  record LineItem(String sku, int quantity, long unitCents, long discountCents) {}

  final long number;
  final String id;
  final Customer customer;
  final Status status;
  final boolean closed;
  final Instant placed;
  final List<LineItem> lines;
  final BigDecimal total;
  @Nullable Object attachment;

  Order(long number, Customer customer, Status status, List<LineItem> lines) {
    this.number = number;
    this.id = "ORD-2024-" + (1_000_000_000L + number);
    this.customer = customer;
    this.status = status;
    this.closed = status == Status.DELIVERED || status == Status.CANCELLED;
    this.placed = Instant.ofEpochSecond(1_700_000_000L + number);
    this.lines = lines;
    long cents = lines.stream().mapToLong(line -> line.quantity() * line.unitCents()).sum();
    this.total = BigDecimal.valueOf(cents, 2);
  }
}
