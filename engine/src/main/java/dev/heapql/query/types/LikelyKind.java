package dev.heapql.query.types;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.text.Texts;
import dev.heapql.model.values.JdkValue;
import dev.heapql.query.context.Context;
import java.util.List;

/** Guesses what a field holds from a few of its values, so that results can be shown in a unit. */
public final class LikelyKind {
  private LikelyKind() {}

  /** The kind of a type's values as far as a sample tells, or else {@code ANY}. */
  public static Type.Kind of(Type type, Context context) {
    if (type.kind() != Type.Kind.ANY && type.kind() != Type.Kind.OBJECT) {
      return type.kind();
    }
    List<Type.Kind> kinds =
        type.candidates().sample().stream().map(owner -> of(owner, context)).distinct().toList();
    return kinds.size() == 1 ? kinds.get(0) : Type.Kind.ANY;
  }

  private static Type.Kind of(HeapClass type, Context context) {
    if (context.snapshot().texts().formOf(type) == Texts.Form.BOX) {
      return Type.Kind.NUMBER;
    }
    return context.values().types().jdkValueOf(type).map(LikelyKind::of).orElse(Type.Kind.ANY);
  }

  private static Type.Kind of(JdkValue value) {
    return switch (value) {
      case DURATION -> Type.Kind.MILLISECONDS;
      case BIG_DECIMAL, BIG_INTEGER, ATOMIC_INTEGER, ATOMIC_LONG, LONG_ADDER -> Type.Kind.NUMBER;
      case INSTANT, OFFSET_DATE_TIME, ZONED_DATE_TIME, FILE_TIME -> Type.Kind.TIME;
      case LOCAL_DATE, LOCAL_TIME, LOCAL_DATE_TIME, YEAR_MONTH -> Type.Kind.TIME;
      case DATE, CALENDAR, SQL_DATE, SQL_TIME, SQL_TIMESTAMP -> Type.Kind.TIME;
      default -> Type.Kind.ANY;
    };
  }
}
