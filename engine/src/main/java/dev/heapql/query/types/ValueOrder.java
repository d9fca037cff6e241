package dev.heapql.query.types;

import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.Composite;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The order of {@linkplain Values#plain plain} values. */
public final class ValueOrder {
  private ValueOrder() {}

  /** Whether two values are of sorts that have an order between them. */
  public static boolean areOrdered(@Nullable Object a, @Nullable Object b) {
    return a != null && b != null && ValueSort.of(a) == ValueSort.of(b) && !isNaN(a) && !isNaN(b);
  }

  /** A total order of values. Those of different sorts go by sort. */
  public static int compare(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    if (a instanceof Long x && b instanceof Double y) {
      return Arithmetic.compare(x, y);
    }
    if (a instanceof Double x && b instanceof Long y) {
      return -Arithmetic.compare(y, x);
    }
    if (a instanceof Number x && b instanceof Number y) {
      if (a instanceof BigDecimal || b instanceof BigDecimal) {
        return Decimals.compare(x, y);
      }
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(x.doubleValue() + 0.0, y.doubleValue() + 0.0);
    }
    if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    }
    if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    }
    if (a instanceof Ref x && b instanceof Ref y) {
      return Integer.compare(x.id(), y.id());
    }
    if (a instanceof List<?> x && b instanceof List<?> y) {
      return Integer.compare(x.size(), y.size());
    }
    return compareValueTypes(a, b);
  }

  private static int compareValueTypes(Object a, Object b) {
    if (a instanceof Instant x && b instanceof Instant y) {
      return x.compareTo(y);
    }
    if (a instanceof LocalDate x && b instanceof LocalDate y) {
      return x.compareTo(y);
    }
    if (Times.isLocal(a) && Times.isLocal(b)) {
      return Times.local(a).compareTo(Times.local(b));
    }
    if (a instanceof LocalTime x && b instanceof LocalTime y) {
      return x.compareTo(y);
    }
    if (a instanceof UUID x && b instanceof UUID y) {
      return x.compareTo(y);
    }
    if (a instanceof Composite x && b instanceof Composite y) {
      return x.kind() != y.kind()
          ? x.kind().compareTo(y.kind())
          : Arrays.compare(
              x.parts().toArray(), y.parts().toArray(), Comparator.nullsLast(ValueOrder::compare));
    }
    return ValueSort.of(a).compareTo(ValueSort.of(b));
  }

  private static boolean isNaN(Object value) {
    return value instanceof Double number && number.isNaN();
  }
}
