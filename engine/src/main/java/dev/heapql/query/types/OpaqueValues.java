package dev.heapql.query.types;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.work.Lazy;
import java.util.List;

/**
 * The platform's objects that stand for a value which HeapQL does not read, such as a BigDecimal or
 * an Instant. Their program compares them by that value, and a query can only go by their address.
 */
public final class OpaqueValues {
  public static final ClassDoubt COMPARED =
      new ClassDoubt(
          "objects of %s were compared by their address, and not by their value",
          "Use the fields that hold the value, or add .@address if that is meant.");

  private static final List<String> CLASSES =
      List.of(
          "java.io.File",
          "java.lang.Number",
          "java.net.URI",
          "java.net.URL",
          "java.util.Calendar",
          "java.util.Date",
          "java.util.Optional",
          "java.util.UUID",
          "java.util.concurrent.atomic.AtomicBoolean");

  private final Context context;
  private final Lazy<PerClass<Boolean>> isOpaque;

  public OpaqueValues(Context context) {
    this.context = context;
    this.isOpaque = new Lazy<>(() -> context.snapshot().classes().table(this::standsForValue));
  }

  /** Gives back a value that is to be sorted or grouped by, with a doubt if it is opaque. */
  public Object doubtIfOpaque(Object value) {
    if (value instanceof Ref ref && includes(context.objects().classOf(ref.id()))) {
      context.doubt(COMPARED, context.objects().classOf(ref.id()));
    }
    return value;
  }

  boolean includes(HeapClass type) {
    return isOpaque.get().of(type);
  }

  private boolean standsForValue(HeapClass type) {
    return context.snapshot().texts().formOf(type) == Texts.Form.OTHER
        && (type.packageName().equals("java.time") || CLASSES.stream().anyMatch(type::isA));
  }
}
