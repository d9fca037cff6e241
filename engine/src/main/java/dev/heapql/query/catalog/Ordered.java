package dev.heapql.query.catalog;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import dev.heapql.model.values.JdkValue;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;

/** Refuses to sort by objects that have no order, as their addresses would pass for one. */
public final class Ordered {
  private Ordered() {}

  /** The same values, with an error at the first that has no order. */
  public static Term require(Term key, Context context, Span span) {
    Type.Kind kind = key.type().kind();
    if ((kind != Type.Kind.ANY && kind != Type.Kind.OBJECT) || key.isConstant()) {
      return key;
    }
    return key.converted(
        key.type(), new ScalarFunction.KeepingWholeNumbers(value -> checked(value, context, span)));
  }

  /** After the first key, a source's own object only breaks ties, which its address does well. */
  public static Plan.SortKey sortKey(
      Term value, Expr.SortKey written, boolean isFirst, Context context) {
    boolean breaksTies = !isFirst && value.type().kind() == Type.Kind.OBJECT;
    return new Plan.SortKey(
        breaksTies ? value : require(value, context, written.value().span()), written.descending());
  }

  /** The error for a value that has no order. */
  public static QueryError lacking(Object value, Context context, Span span) {
    return new QueryError(
        ErrorCode.TYPE_MISMATCH,
        span,
        context.values().describeType(value) + " has no order",
        value instanceof Ref ref
            ? remedyFor(context.objects().classOf(ref.id()), context)
            : "Use values that have one.");
  }

  private static Object checked(Object value, Context context, Span span) {
    Values values = context.values();
    if (value instanceof Ref ref && isSurelyOrdered(context.objects().classOf(ref.id()), context)) {
      return value;
    }
    Object plain = values.plain(value);
    if (plain != null && !values.hasOrder(plain)) {
      throw lacking(plain instanceof Ref ? plain : value, context, span);
    }
    return value;
  }

  /** For the classes that are sorted most, so that their values are not read twice. */
  private static boolean isSurelyOrdered(HeapClass type, Context context) {
    Texts.Form form = context.snapshot().texts().formOf(type);
    if (form != Texts.Form.OTHER) {
      return form == Texts.Form.STRING || form == Texts.Form.BOX || form == Texts.Form.ENUM;
    }
    return context.values().types().jdkValueOf(type).orElse(JdkValue.PERIOD) != JdkValue.PERIOD;
  }

  private static String remedyFor(HeapClass type, Context context) {
    if (Containers.of(context.snapshot()).kindOf(type) != Containers.Kind.NONE) {
      return "Use its .size or .@retained.";
    }
    return "Use one of its fields, %s.@retained or .@address, or give it an order with 'define value on %s = …'."
        .formatted(context.values().hasText(type) ? "its .text, " : "", type.simpleName());
  }
}
