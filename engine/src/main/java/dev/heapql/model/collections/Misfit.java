package dev.heapql.model.collections;

import dev.heapql.model.classes.HeapClass;
import java.util.List;

/** Ends the reading of a collection that its rule does not fit. It never leaves this package. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Unreadable reason;

  /** Whether the rule may be right, and only the elements are not in the dump. */
  final boolean sizeHolds;

  Misfit(Unreadable reason, boolean sizeHolds) {
    super(null, null, false, false);
    this.reason = reason;
    this.sizeHolds = sizeHolds;
  }

  static Misfit contradiction() {
    return new Misfit(Unreadable.CONTRADICTED, false);
  }

  static Misfit notInDump() {
    return new Misfit(Unreadable.NOT_IN_DUMP, true);
  }

  static Misfit redacted() {
    return new Misfit(Unreadable.REDACTED, true);
  }

  static Misfit lacking(HeapClass type, String field) {
    return new Misfit(Unreadable.lacking(List.of(type.simpleName() + "." + field)), false);
  }
}
