package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.model.ClassSet;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.query.builtin.NumberFunctions;
import dev.heapql.query.plan.Arithmetic;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Regex;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds logic, arithmetic, {@code like}, {@code instanceof} and {@code case}. */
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
      Scalar operand = binder.condition(node.operand());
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
      case LIKE -> like(node);
      case INSTANCEOF ->
          instanceOf(binder.value(node.left()), binder.classes(node.right()), node.right().span());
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
          span, "a condition is needed here, and this is " + type.kind().description(), hint);
    }
    return scalar;
  }

  Scalar instanceOf(Scalar subject, ClassPattern pattern, Span span) {
    binder.compilation.classes.requireInstantiable(pattern, span);
    HeapObjects objects = context.objects();
    ClassSet types = pattern.withSubclasses();
    if (subject.type().kind() == Type.Kind.CLASS) {
      // That a class is an instance of Class is never what is asked.
      return Scalar.from(
          Type.BOOLEAN,
          List.of(subject),
          frame -> subject.in(frame) instanceof HeapClass type && types.contains(type));
    }
    return Scalar.from(
        Type.BOOLEAN,
        List.of(subject),
        frame -> {
          int id = Values.id(subject.in(frame));
          return id != HeapObjects.NONE && types.contains(objects.classIndex(id));
        });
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

  private Scalar like(Expr.Binary node) {
    Scalar subject = binder.value(node.left());
    Scalar pattern = binder.value(node.right());
    Span span = node.right().span();
    if (pattern.type().kind() != Type.Kind.TEXT && !pattern.type().mayBeObject()) {
      throw new QueryError(
          span, "a pattern is text, and this is " + pattern.type().kind().description());
    }
    AtomicReference<@Nullable Regex> last = new AtomicReference<>();
    if (pattern.constantValue() instanceof String text) {
      last.set(new Regex(text, span));
      if (text.startsWith("%") || text.endsWith("%")) {
        context.note(
            "'like' takes a regular expression, in which % is just a percent sign; any text is .*");
      }
    }
    Mismatch mismatch = new Mismatch(context, node.span());
    return Scalar.from(
        Type.BOOLEAN,
        List.of(subject, pattern),
        frame -> {
          Object value = subject.in(frame);
          String text = values.text(value);
          if (value != null) {
            mismatch.see(value, text != null);
          }
          String source = text == null ? null : values.text(pattern.in(frame));
          return text != null && source != null && compiled(source, last, span).matches(text);
        });
  }

  private static Regex compiled(String source, AtomicReference<@Nullable Regex> last, Span span) {
    Regex regex = last.get();
    if (regex == null || !regex.source().equals(source)) {
      regex = new Regex(source, span);
      last.set(regex);
    }
    return regex;
  }

  /** As in Java, {@code +} joins if either side is text. */
  private Scalar addOrJoin(Expr.Binary node) {
    Scalar left = binder.value(node.left());
    Scalar right = binder.value(node.right());
    boolean join =
        node.operator() == Operator.CONCATENATE
            || left.type().kind() == Type.Kind.TEXT
            || right.type().kind() == Type.Kind.TEXT;
    if (node.operator() == Operator.CONCATENATE
        && (left.type().kind() == Type.Kind.BOOLEAN || right.type().kind() == Type.Kind.BOOLEAN)) {
      throw new QueryError(node.span(), "'||' joins texts", "Conditions are joined with 'or'.");
    }
    if (!join && !(left.type().mayBeObject() && right.type().mayBeObject())) {
      return arithmetic(
          Operator.ADD,
          NumberFunctions.asNumber(left, context, node.left().span()),
          NumberFunctions.asNumber(right, context, node.right().span()),
          node.span());
    }
    return Scalar.from(
        join ? Type.TEXT : Type.ANY,
        List.of(left, right),
        frame -> {
          Object a = values.plain(left.in(frame));
          Object b = values.plain(right.in(frame));
          boolean texts =
              a != null && b != null && (join || a instanceof String || b instanceof String);
          return texts
              ? values.show(a) + values.show(b)
              : Arithmetic.apply(Operator.ADD, a, b, node.span());
        });
  }

  private Scalar number(Expr expr) {
    return NumberFunctions.asNumber(binder.value(expr), context, expr.span());
  }

  private static Scalar arithmetic(Operator operator, Scalar left, Scalar right, Span span) {
    return Scalar.from(
        unitOf(operator, left.type(), right.type()),
        List.of(left, right),
        frame -> Arithmetic.apply(operator, left.in(frame), right.in(frame), span));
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
