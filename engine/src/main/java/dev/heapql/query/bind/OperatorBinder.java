package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.builtin.NumberFunctions;
import dev.heapql.query.plan.Arithmetic;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.LostNames;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds logic, arithmetic and {@code case}, and hands the other operators on. */
final class OperatorBinder {
  private final Binder binder;
  private final Context context;
  private final Values values;

  OperatorBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
  }

  Scalar unary(Expr.Unary node) {
    if (node.operator() == Operator.NOT) {
      Scalar operand =
          node.operand() instanceof Expr.In in && Grouping.bindIfKey(binder, in) == null
              ? new InBinder(binder).in(in, /* selects= */ false).test()
              : binder.condition(node.operand());
      return Scalar.from(
          Type.BOOLEAN, List.of(operand), frame -> !values.isTrue(operand.in(frame)));
    }
    Scalar operand = number(node.operand());
    boolean invert = node.operator() == Operator.BIT_NOT;
    return arithmetic(
        invert ? Operator.BIT_XOR : node.operator(),
        Scalar.constant(Type.NUMBER, invert ? -1L : 0L),
        operand,
        node.span());
  }

  Scalar binary(Expr.Binary node) {
    return switch (node.operator()) {
      case AND, OR -> logic(node);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          new ComparisonBinder(binder).compare(node).test();
      case LIKE -> new LikeBinder(binder).like(node);
      case INSTANCEOF ->
          new ClassTests(binder)
              .instanceOf(
                  binder.value(node.left()), binder.classes(node.right()), node.right().span());
      case ADD, CONCATENATE -> addOrJoin(node);
      default ->
          arithmetic(node.operator(), number(node.left()), number(node.right()), node.span());
    };
  }

  Scalar choice(Expr.Case node) {
    List<Scalar> conditions = node.conditions().stream().map(binder::condition).toList();
    List<Scalar> results = new ArrayList<>(node.results().stream().map(binder::value).toList());
    results.add(
        node.otherwise() == null
            ? Scalar.constant(Type.ANY, null)
            : binder.value(node.otherwise()));
    return Scalar.from(
        Type.commonTo(results),
        Stream.concat(conditions.stream(), results.stream()).toList(),
        frame -> {
          int chosen = 0;
          while (chosen < conditions.size() && !values.isTrue(conditions.get(chosen).in(frame))) {
            chosen++;
          }
          return results.get(chosen).in(frame);
        });
  }

  Scalar requireCondition(Scalar scalar, Span span) {
    Type type = scalar.type();
    boolean unknown =
        type.kind() == Type.Kind.ANY
            && (type.candidates().isOpen()
                || type.candidates().anyMatch(context.snapshot(), OperatorBinder::isBoolean));
    if (type.kind() != Type.Kind.BOOLEAN && !unknown) {
      String hint =
          type.mayBeObject()
              ? "To test for an object, write '" + span.text() + " != null'."
              : "Compare it with something.";
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "a condition is needed here, and this is " + type.kind().description(),
          hint);
    }
    return scalar;
  }

  private static boolean isBoolean(HeapClass type) {
    return type.name().equals("java.lang.Boolean");
  }

  private Scalar logic(Expr.Binary node) {
    Scalar left = binder.condition(node.left());
    Scalar right = binder.condition(node.right());
    boolean decisive = node.operator() == Operator.OR;
    return Scalar.from(
        Type.BOOLEAN,
        List.of(left, right),
        frame ->
            values.isTrue(left.in(frame)) == decisive ? decisive : values.isTrue(right.in(frame)));
  }

  /** As in Java, {@code +} joins if either side is text. */
  private Scalar addOrJoin(Expr.Binary node) {
    Scalar left = LostNames.doubted(binder.value(node.left()), context);
    Scalar right = LostNames.doubted(binder.value(node.right()), context);
    boolean join =
        node.operator() == Operator.CONCATENATE
            || left.type().kind() == Type.Kind.TEXT
            || right.type().kind() == Type.Kind.TEXT;
    if (node.operator() == Operator.CONCATENATE
        && (left.type().kind() == Type.Kind.BOOLEAN || right.type().kind() == Type.Kind.BOOLEAN)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          node.span(),
          "'||' joins texts",
          "Conditions are joined with 'or'.");
    }
    if (!join && !(left.type().mayBeObject() && right.type().mayBeObject())) {
      return arithmetic(
          Operator.ADD,
          NumberFunctions.asNumber(left, context, node.left().span()),
          NumberFunctions.asNumber(right, context, node.right().span()),
          node.span());
    }
    Doubt notNumbers =
        new Doubt(
            "'"
                + node.span().text()
                + "' met a value that is neither a number nor text, and gave null",
            "Add the objects' fields instead.");
    return Scalar.from(
        join ? Type.TEXT : Type.ANY,
        List.of(left, right),
        frame -> {
          Object a = values.plain(left.in(frame));
          Object b = values.plain(right.in(frame));
          boolean texts =
              a != null && b != null && (join || a instanceof String || b instanceof String);
          if (texts) {
            return values.show(a) + values.show(b);
          }
          if (a != null && b != null && !(a instanceof Number && b instanceof Number)) {
            context.doubt(notNumbers);
          }
          return Arithmetic.apply(Operator.ADD, a, b, node.span());
        });
  }

  private Scalar number(Expr expr) {
    return NumberFunctions.asNumber(binder.value(expr), context, expr.span());
  }

  private Scalar arithmetic(Operator operator, Scalar left, Scalar right, Span span) {
    if (operator == Operator.DIVIDE && right.uses().isEmpty() && !right.isConstant()) {
      return ratioToTotal(left, right, span);
    }
    return Scalar.from(
        unitOf(operator, left.type(), right.type()),
        List.of(left, right),
        frame -> Arithmetic.apply(operator, left.in(frame), right.in(frame), span));
  }

  /**
   * A divisor that is zero for all rows, such as a count in the baseline, leaves nothing to test.
   */
  private Scalar ratioToTotal(Scalar part, Scalar total, Span span) {
    Doubt byZero =
        new Doubt(
            "'" + span.text() + "' divided by zero, which gives null",
            "Multiply the other side of the comparison instead.");
    return Scalar.from(
        Type.NUMBER,
        List.of(part, total),
        frame -> {
          Object dividend = part.in(frame);
          Object divisor = total.in(frame);
          if (isZero(divisor) && dividend != null && !isZero(dividend)) {
            context.doubt(byZero);
          }
          return Arithmetic.apply(Operator.DIVIDE, dividend, divisor, span);
        });
  }

  private static boolean isZero(@Nullable Object value) {
    return value instanceof Number number && number.doubleValue() == 0;
  }

  /** Bytes stay bytes when they are added or averaged. A product or a ratio has no unit. */
  private static Type unitOf(Operator operator, Type left, Type right) {
    boolean hasUnit = left.kind() == Type.Kind.BYTES || left.kind() == Type.Kind.MILLISECONDS;
    return switch (operator) {
      case ADD, SUBTRACT ->
          left.kind() == Type.Kind.ADDRESS || right.kind() == Type.Kind.ADDRESS
              ? Type.NUMBER
              : left.or(right);
      case REMAINDER -> hasUnit ? left : Type.NUMBER;
      default -> Type.NUMBER;
    };
  }
}
