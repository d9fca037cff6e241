package dev.heapql.query.types;

import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.values.Composite;
import dev.heapql.query.context.Context;
import dev.heapql.work.Doubt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as they are once they have left their dump, where an object's id means nothing. */
public final class Detached {
  static final String REMEDY =
      "Read what you need of it inside each(…), or use to_text(…) for its class and address.";

  private static final Doubt ONLY_A_LABEL =
      new Doubt("an object from each(…) has no text, fields or elements outside it", REMEDY);

  private Detached() {}

  /**
   * As {@link #value}, but an object that has no value stays an object, of which only the label is
   * left. As text, that label would pass for its content.
   */
  public static @Nullable Object valueFrom(String dump, @Nullable Object value, Values values) {
    Object plain = values.plain(value);
    if (plain instanceof List<?> list) {
      return list.stream().map(item -> valueFrom(dump, item, values)).toList();
    }
    if (plain instanceof Ref) {
      String label = values.show(value);
      return new Composite(Composite.Kind.OBJECT, List.of(dump, label), label);
    }
    return value(value, values);
  }

  static boolean isObject(@Nullable Object value) {
    return value instanceof Composite parts && parts.kind() == Composite.Kind.OBJECT;
  }

  /** For whatever looks into a value. */
  public static void doubtIfObject(@Nullable Object value, Context context) {
    if (isObject(value)) {
      context.doubt(ONLY_A_LABEL);
    }
  }

  /** An object becomes its value if it has one, and otherwise text. So does a path. */
  public static @Nullable Object value(@Nullable Object value, Values values) {
    Object plain = values.plain(value);
    if (plain instanceof List<?> list) {
      return list.stream().map(item -> value(item, values)).toList();
    }
    boolean mayHoldIds =
        plain instanceof Ref
            || plain instanceof Trace
            || (plain instanceof Composite parts && mayHoldIds(parts, values));
    return mayHoldIds ? values.show(value) : plain;
  }

  /** The type of such values. It refers to nothing of the dump. */
  public static Type type(Type type) {
    return switch (type.kind()) {
      case CLASS, PATH -> Type.TEXT;
      case OBJECT, ANY, ROW -> Type.ANY;
      case TEXT -> Type.oneOf(type.words());
      default -> Type.of(type.kind());
    };
  }

  private static boolean mayHoldIds(Composite value, Values values) {
    return value.kind() != Composite.Kind.PERIOD && !values.hasOrder(value);
  }
}
