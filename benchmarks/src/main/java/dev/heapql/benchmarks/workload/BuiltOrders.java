package dev.heapql.benchmarks.workload;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the dump of {@link Workload#ORDERS} holds, known by building the same orders again. */
public final class BuiltOrders {
  private BuiltOrders() {}

  /**
   * One order.
   *
   * @param lines the number of its line items
   * @param audited whether the audit trail holds it too
   */
  public record OrderFacts(
      String id,
      String status,
      boolean closed,
      String email,
      int lines,
      boolean audited,
      boolean hasNeedle) {}

  /** In the order in which they were placed. */
  public static List<OrderFacts> at(double scale) {
    OrderService service = new OrderService(new Scale(scale));
    Set<Order> audited = Set.copyOf(service.auditTrail);
    return Stream.concat(
            service.ordersById.values().stream(), service.awaitingRefund.values().stream())
        .sorted(Comparator.comparingLong(order -> order.number))
        .map(
            order ->
                new OrderFacts(
                    order.id,
                    order.status.name(),
                    order.closed,
                    order.customer.email(),
                    order.lines.size(),
                    audited.contains(order),
                    order.attachment != null))
        .toList();
  }
}
