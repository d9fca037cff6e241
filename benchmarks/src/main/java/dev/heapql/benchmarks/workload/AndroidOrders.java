package dev.heapql.benchmarks.workload;

import dev.heapql.benchmarks.art.ArtEncoder;
import dev.heapql.benchmarks.art.Build;

/**
 * A dump that ART's rules apply to, though no device wrote it. It is the heap of {@link
 * OrderService}, which HotSpot dumps and {@link ArtEncoder} re-encodes. It has no Activities or
 * views, and is far larger than an app's heap may grow.
 */
final class AndroidOrders {
  final OrderService service;

  AndroidOrders(Scale scale) {
    Build.load();
    service = new OrderService(scale);
  }
}
