package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds comparisons, in a form that a join can hash. */
final class ComparisonBinder {

  private final Binder binder;
  private final Context context;
  private final Values values;
  private final Coercions coercions;

  ComparisonBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
    this.coercions = new Coercions(binder);
  }

  /** Splits a condition at each {@code and}. */
  List<Condition> conjuncts(@Nullable Expr expr) {
    if (expr == null) {
      return List.of();
    }
    if (expr instanceof Expr.Binary and && and.operator() == Operator.AND) {
      return Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream())
          .toList();
    }
    return List.of(condition(expr));
  }

  private Condition condition(Expr expr) {
    if (expr instanceof Expr.Binary equal && equal.operator() == Operator.EQUAL) {
      return compare(equal);
    }
    if (expr instanceof Expr.Binary or && or.operator() == Operator.OR) {
      return anyOf(List.of(condition(or.left()), condition(or.right())), expr.span());
    }
    return expr instanceof Expr.In in
        ? new InBinder(binder).in(in)
        : unhashable(binder.condition(expr), expr.span());
  }

  static Condition unhashable(Scalar test, Span span) {
    return new Condition(test, span.text(), List.of());
  }

  Condition compare(Expr.Binary node) {
    Operator operator = node.operator();
    // The side that may be an enum constant goes second, when the other's type is known.
    boolean swapped = mayBeConstant(node.left()) && !mayBeConstant(node.right());
    Expr firstExpr = swapped ? node.right() : node.left();
    Expr secondExpr = swapped ? node.left() : node.right();
    Scalar first = binder.value(firstExpr);
    Bound other = against(first, secondExpr);
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (equality && other instanceof ClassPattern pattern) {
      return unhashable(
          negatedIf(operator == Operator.NOT_EQUAL, isClass(first, pattern, node.span())),
          node.span());
    }
    Scalar second = coercions.value(other, secondExpr.span());

    Scalar left = comparable(swapped ? second : first, swapped ? first : second, node.span());
    Scalar right = comparable(swapped ? first : second, swapped ? second : first, node.span());
    if (!equality) {
      return unhashable(order(operator, left, right, node.span()), node.span());
    }
    boolean byIdentity = left.type().byIdentity() && right.type().byIdentity();
    Scalar equal = equal(left, right, byIdentity, node.span());
    return operator == Operator.EQUAL
        ? new Condition(
            equal, node.span().text(), List.of(side(left, byIdentity), side(right, byIdentity)))
        : unhashable(negatedIf(true, equal), node.span());
  }

  /** Binds the other side of a comparison, and checks a constant against what the first can be. */
  Bound against(Scalar first, Expr expr) {
    Bound other =
        expr instanceof Expr.Word word && Grouping.bindIfKey(binder, word) == null
            ? new NameBinder(binder).word(word, first.type())
            : binder.bind(expr);
    if (!(other instanceof Scalar scalar && scalar.constantValue() instanceof String text)) {
      return other;
    }
    if (first.type().kind() == Type.Kind.CLASS) {
      return binder.compilation.classes.require(text, expr.span());
    }
    Optional<Set<String>> constants =
        new EnumConstants(context).closedSetUnlessSeen(first.type(), text);
    if (constants.isEmpty()) {
      return other;
    }
    return Scalar.constant(
        Type.TEXT,
        EnumConstants.pick(text, constants.get())
            .orElseThrow(() -> EnumConstants.notAmong(text, constants.get(), expr.span())));
  }

  Condition anyOf(List<Condition> conditions, Span span) {
    List<Scalar> tests = conditions.stream().map(Condition::test).toList();
    Scalar test =
        tests.size() == 1
            ? tests.get(0)
            : Scalar.from(Type.BOOLEAN, tests, frame -> anyHolds(tests, frame));
    return new Condition(
        test, span.text(), Condition.anyOf(conditions.stream().map(Condition::match).toList()));
  }

  private boolean anyHolds(List<Scalar> tests, Frame frame) {
    for (Scalar test : tests) {
      if (values.isTrue(test.in(frame))) {
        return true;
      }
    }
    return false;
  }

  Scalar isClass(Scalar subject, ClassPattern pattern, Span span) {
    Type type = subject.type();
    boolean mayBeClass =
        type.kind() == Type.Kind.CLASS
            || (type.mayBeObject()
                && type.candidates()
                    .anyMatch(
                        context.snapshot(), context.snapshot().classes().classClass()::equals));
    if (!mayBeClass) {
      String hint =
          type.mayBeObject()
              ? "To test an object's class, use 'instanceof'."
              : "Text goes in quotes.";
      throw new QueryError(
          span,
          "cannot compare " + type.kind().description() + " with the class " + pattern.name(),
          hint);
    }
    HeapObjects objects = context.objects();
    return Scalar.from(
        Type.BOOLEAN,
        List.of(subject),
        frame -> {
          Object value = subject.in(frame);
          Object asClass = value instanceof Ref ref ? objects.asClass(ref.id()) : value;
          return asClass instanceof HeapClass found && pattern.named().contains(found);
        });
  }

  /** An object compares with an address by its own. Sorts that can never be equal are an error. */
  Scalar comparable(Scalar scalar, Scalar other, Span span) {
    Type.Kind kind = scalar.type().kind();
    Type.Kind otherKind = other.type().kind();
    if (otherKind == Type.Kind.ADDRESS && scalar.type().mayBeObject()) {
      return scalar.map(Type.ADDRESS, this::addressOf);
    }
    boolean open = scalar.type().mayBeObject() || other.type().mayBeObject();
    if (!open && kind != otherKind && !(kind.isNumeric() && otherKind.isNumeric())) {
      throw new QueryError(
          span, "cannot compare " + kind.description() + " with " + otherKind.description());
    }
    return scalar;
  }

  /** A box keeps its value, since a hex number is as often a mask as an address. */
  Object addressOf(@Nullable Object value) {
    int id = Values.id(value);
    boolean isNumber = id == HeapObjects.NONE || values.plain(value) instanceof Number;
    return isNumber ? values.key(value, false) : (Object) context.objects().address(id);
  }

  private Scalar equal(Scalar left, Scalar right, boolean byIdentity, Span span) {
    if (left.isConstant() == right.isConstant()) {
      return Scalar.from(
          Type.BOOLEAN,
          List.of(left, right),
          frame ->
              values
                  .key(left.in(frame), byIdentity)
                  .equals(values.key(right.in(frame), byIdentity)));
    }
    Scalar varying = left.isConstant() ? right : left;
    Object constant = (left.isConstant() ? left : right).constantValue();
    if (constant == null) {
      return Scalar.of(Type.BOOLEAN, varying.uses(), frame -> varying.in(frame) == null);
    }
    Object key = values.key(constant, byIdentity);
    if (key instanceof Ref || !varying.type().mayBeObject()) {
      return Scalar.of(
          Type.BOOLEAN,
          varying.uses(),
          frame -> key.equals(values.key(varying.in(frame), byIdentity)));
    }
    Mismatch mismatch = new Mismatch(context, span);
    return Scalar.of(
        Type.BOOLEAN,
        varying.uses(),
        frame -> {
          Object value = varying.in(frame);
          if (value == null) {
            return false;
          }
          if (values.isPlainlyOtherText(value, key)) {
            mismatch.see(value, true);
            return false;
          }
          Object actual = values.key(value, byIdentity);
          mismatch.see(value, Values.areOfOneSort(actual, key));
          return key.equals(actual);
        });
  }

  private Scalar order(Operator operator, Scalar left, Scalar right, Span span) {
    if (isWord(left) || isWord(right)) {
      throw new QueryError(
          span, "these words have no order", "List those that you want with 'in (…)'.");
    }
    Mismatch mismatch = new Mismatch(context, span);
    IntPredicate holds =
        switch (operator) {
          case LESS -> order -> order < 0;
          case LESS_OR_EQUAL -> order -> order <= 0;
          case GREATER -> order -> order > 0;
          default -> order -> order >= 0;
        };
    return Scalar.from(
        Type.BOOLEAN,
        List.of(left, right),
        frame -> {
          Object first = left.in(frame);
          Object second = right.in(frame);
          if (first == null || second == null) {
            return false;
          }
          Object a = requireNonNull(values.plain(first));
          Object b = requireNonNull(values.plain(second));
          mismatch.see(left.isConstant() ? second : first, Values.areOfOneSort(a, b));
          return Values.areOrdered(a, b) && holds.test(Values.compare(a, b));
        });
  }

  private static boolean isWord(Scalar scalar) {
    return scalar.type().kind() == Type.Kind.TEXT && !scalar.type().words().isEmpty();
  }

  Condition.Side side(Scalar scalar, boolean byIdentity) {
    return new Condition.Side(
        scalar.uses(), true, frame -> List.of(values.key(scalar.in(frame), byIdentity)));
  }

  private Scalar negatedIf(boolean negated, Scalar test) {
    return negated
        ? Scalar.from(Type.BOOLEAN, List.of(test), frame -> !values.isTrue(test.in(frame)))
        : test;
  }

  static boolean mayBeConstant(Expr expr) {
    return expr instanceof Expr.Literal
        || expr instanceof Expr.Parameter
        || (expr instanceof Expr.Word word && Character.isUpperCase(word.name().charAt(0)));
  }
}
