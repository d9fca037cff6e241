package dev.heapql.gclog.parser;

import dev.heapql.gclog.Place;
import org.jspecify.annotations.Nullable;

/** Follows the ids of a run's collections, to tell where some are missing from the log. */
final class CollectionIds {
  /** Collections that nest or overlap log out of order, and a few ids are never logged. */
  static final int MAX_STEP = 4;

  private final Dialect.Listener listener;
  private @Nullable Long highest;

  CollectionIds(Dialect.Listener listener) {
    this.listener = listener;
  }

  void jvmStarted() {
    highest = -1L;
  }

  void see(long id, Place place) {
    if (highest == null && id > MAX_STEP) {
      listener.startsLate(id);
    } else if (highest != null && id - highest > MAX_STEP) {
      listener.gap(place);
    }
    if (highest == null || id > highest) {
      highest = id;
    }
  }
}
