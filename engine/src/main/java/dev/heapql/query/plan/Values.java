package dev.heapql.query.plan;

import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.model.Snapshot;
import dev.heapql.model.trace.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How values compare, group and read as text. */
public final class Values {
  /** The key of null, which equals only null. */
  private static final Object NULL = Optional.empty();

  private final Supplier<Snapshot> snapshot;

  Values(Supplier<Snapshot> snapshot) {
    this.snapshot = snapshot;
  }

  /** Turns any Java number into a Long or a Double, and an enum or a character into a String. */
  public static @Nullable Object fromJava(@Nullable Object value) {
    if (value instanceof Number number && !(value instanceof Long || value instanceof Double)) {
      boolean whole = value instanceof Integer || value instanceof Short || value instanceof Byte;
      return whole ? (Object) number.longValue() : (Object) Double.valueOf(number.toString());
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return value instanceof Character ? value.toString() : value;
  }

  /** The id of an object or class; {@link HeapObjects#NONE} for any other value. */
  public static int id(@Nullable Object value) {
    if (value instanceof Ref ref) {
      return ref.id();
    }
    return value instanceof HeapClass type ? type.objectId() : HeapObjects.NONE;
  }

  /** The value of a String, box or enum, the name of a class, and anything else as it is. */
  public @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Ref ref) {
      Object content = snapshot.get().texts().value(ref.id());
      if (content != null) {
        return content;
      }
      HeapClass type = snapshot.get().objects().asClass(ref.id());
      return type == null ? ref : type.name();
    }
    return value instanceof HeapClass type ? type.name() : value;
  }

  /** Something whose {@code equals} is the language's {@code =}. */
  public Object key(@Nullable Object value, boolean byIdentity) {
    if (byIdentity && (value instanceof Ref || value instanceof HeapClass)) {
      return value instanceof HeapClass type && type.objectId() != HeapObjects.NONE
          ? new Ref(type.objectId())
          : value;
    }
    Object plain = plain(value);
    if (plain instanceof Double number
        && number == (double) number.longValue()
        && number < 0x1p63) {
      return number.longValue();
    }
    if (plain instanceof List<?> list && !list.isEmpty()) {
      return list.stream().map(item -> key(item, byIdentity)).toList();
    }
    return plain == null ? NULL : plain;
  }

  /** Whether both are text, and it takes no decoding to tell that they differ. */
  public boolean isPlainlyOtherText(Object value, Object key) {
    return key instanceof String text
        && value instanceof Ref ref
        && snapshot.get().texts().isStringOfOtherLength(ref.id(), text);
  }

  /** The key of a row of values. */
  public Object key(@Nullable Object[] tuple, List<Type> types) {
    if (tuple.length == 1) {
      return key(tuple[0], types.get(0).byIdentity());
    }
    Object[] keys = new Object[tuple.length];
    Arrays.setAll(keys, i -> key(tuple[i], types.get(i).byIdentity()));
    return Arrays.asList(keys);
  }

  /** What sort of value this is, for a message that must not quote the heap. */
  public String describeType(Object value) {
    return value instanceof Ref ref
        ? "a " + snapshot.get().objects().classOf(ref.id()).name()
        : Type.ofValue(value).kind().description();
  }

  public boolean isTrue(@Nullable Object value) {
    return value instanceof Boolean truth
        ? truth
        : value != null && Boolean.TRUE.equals(plain(value));
  }

  /** The text to match or search in: null for an object that has none. */
  public @Nullable String text(@Nullable Object value) {
    return value instanceof Ref ref
        ? snapshot.get().texts().text(ref.id())
        : value == null ? null : show(value);
  }

  /** Any value as a table's cell would show it. */
  public String show(@Nullable Object value) {
    Object plain = plain(value);
    if (plain instanceof Ref ref) {
      return snapshot.get().objects().describe(ref.id());
    }
    if (plain instanceof List<?> list) {
      return list.stream().map(this::show).collect(Collectors.joining(", ", "[", "]"));
    }
    if (plain instanceof Trace trace) {
      return trace.steps().stream()
          .skip(1)
          .map(Trace.Step::reference)
          .reduce(trace.origin(), (a, b) -> a + " → " + b);
    }
    return String.valueOf(plain);
  }

  /** Whether two {@link #plain} values are of sorts that have an order between them. */
  public static boolean areOrdered(@Nullable Object a, @Nullable Object b) {
    return a != null && b != null && rank(a) == rank(b) && !isNaN(a) && !isNaN(b);
  }

  /** Whether two {@link #plain} values are both numbers, both texts, both objects, and so on. */
  public static boolean areOfOneSort(Object a, Object b) {
    return rank(a) == rank(b);
  }

  /** A total order of {@link #plain} values. Those of different sorts go by sort. */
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
    return Integer.compare(rank(a), rank(b));
  }

  private static boolean isNaN(Object value) {
    return value instanceof Double number && number.isNaN();
  }

  private static int rank(Object value) {
    if (value instanceof Number) {
      return 0;
    }
    if (value instanceof String) {
      return 1;
    }
    if (value instanceof Boolean) {
      return 2;
    }
    return value instanceof Ref ? 3 : value instanceof List ? 4 : 5;
  }
}
