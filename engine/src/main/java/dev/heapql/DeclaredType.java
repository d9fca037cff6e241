package dev.heapql;

import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Trace;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A type that an extension has declared for a parameter or a result, and the checks against it. */
record DeclaredType(Type.Kind kind) {
  static DeclaredType of(Column.Type type) {
    return new DeclaredType(Type.Kind.valueOf(type.name()));
  }

  Type type() {
    return kind == Type.Kind.OBJECT ? Type.OBJECT : Type.of(kind);
  }

  /** The argument as this type. It is refused now if no value of it could fit. */
  Term coerce(Term argument, Span span, Context context) {
    if (kind == Type.Kind.ANY) {
      return argument;
    }
    if (!mayFit(argument.type(), context)) {
      throw mismatch(span, describe(argument.type().kind()));
    }
    Function<String, QueryError> mismatch = found -> mismatch(span, found);
    return argument.converted(
        type(), new ScalarFunction.Unary(value -> convert(value, context, mismatch)));
  }

  /**
   * A value as this type; null, with a doubt, if the dump lacks its content.
   *
   * @param mismatch makes the error, from words for the type that the value has
   */
  @Nullable Object convert(
      @Nullable Object value, Context context, Function<String, QueryError> mismatch) {
    if (value == null || kind == Type.Kind.ANY) {
      return value;
    }
    Object converted = kind == Type.Kind.OBJECT ? asObject(value) : plain(value, context.values());
    if (converted == null || javaType().isInstance(converted)) {
      return converted;
    }
    if (converted instanceof Ref ref && context.snapshot().texts().isValueLost(ref.id())) {
      return null;
    }
    boolean isFloatingAddress = kind == Type.Kind.ADDRESS && converted instanceof Double;
    throw mismatch.apply(
        isFloatingAddress ? "a floating-point number" : context.values().describeType(value));
  }

  /** Extensions are promised a Long or a Double, and read any value type as its text. */
  private @Nullable Object plain(Object value, Values values) {
    if (kind == Type.Kind.TEXT && value instanceof Ref && values.types().hasValue(value)) {
      return values.searchedText(value);
    }
    return Values.fromJava(values.plain(value));
  }

  String description() {
    return describe(kind);
  }

  private boolean mayFit(Type given, Context context) {
    return switch (given.kind()) {
      case ANY -> true;
      case CLASS -> kind == Type.Kind.TEXT || kind == Type.Kind.OBJECT;
      case OBJECT -> kind == Type.Kind.OBJECT || mayHaveValues(given, context);
      default -> given.kind() == kind || isNumberWithoutUnit(given.kind());
    };
  }

  private boolean isNumberWithoutUnit(Type.Kind given) {
    return kind.isNumeric()
        && given.isNumeric()
        && (kind == Type.Kind.NUMBER || given == Type.Kind.NUMBER);
  }

  private boolean mayHaveValues(Type objects, Context context) {
    return kind != Type.Kind.LIST
        && kind != Type.Kind.PATH
        && objects
            .candidates()
            .anyMatch(context.snapshot(), type -> !context.values().isComparedByAddress(type));
  }

  private Class<?> javaType() {
    return switch (kind) {
      case BOOLEAN -> Boolean.class;
      case ADDRESS -> Long.class;
      case TEXT -> String.class;
      case OBJECT -> Ref.class;
      case LIST -> List.class;
      case PATH -> Trace.class;
      default -> Number.class;
    };
  }

  private QueryError mismatch(Span span, String found) {
    return new QueryError(
        ErrorCode.TYPE_MISMATCH, span, description() + " is needed here, and this is " + found);
  }

  private static Object asObject(Object value) {
    return value instanceof HeapClass && Values.id(value) != HeapObjects.NONE
        ? new Ref(Values.id(value))
        : value;
  }

  private static String describe(Type.Kind kind) {
    return switch (kind) {
      case BYTES -> "a size";
      case MILLISECONDS -> "a duration";
      case PERCENT -> "a percentage";
      case ADDRESS -> "an address";
      default -> kind.description();
    };
  }
}
