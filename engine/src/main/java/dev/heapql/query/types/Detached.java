package dev.heapql.query.types;

import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.values.Composite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values as they are once they have left their dump, where an object's id means nothing. */
public final class Detached {
  private Detached() {}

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
