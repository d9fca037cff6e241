package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassDoubt;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Enums;
import dev.heapql.query.plan.Equality;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.LostNames;
import dev.heapql.query.plan.Mismatch;
import dev.heapql.query.plan.OpaqueValues;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds comparisons, in a form that a join can hash. */
final class ComparisonBinder {
  private static final ClassDoubt ENUMS_BY_NAME =
      new ClassDoubt(
          "the constants of %s were put in the order of the alphabet, and not of their declaration",
          "List those that you want with 'in (…)', or compare .ordinal or .name.");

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
    new QuotedNames(binder).refuseFieldInQuotes(expr);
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
      boolean selects = operator == Operator.EQUAL;
      Scalar isClass = new ClassTests(binder).equalsClass(first, pattern, selects, node.span());
      return unhashable(negatedIf(!selects, isClass), node.span());
    }
    Scalar second = coercions.value(other, secondExpr.span());
    doubtIfSameOnBothSides(node);
    if (operator == Operator.EQUAL) {
      NameConstants names = new NameConstants(context);
      names.check(first.type(), second, secondExpr.span());
      names.check(second.type(), first, firstExpr.span());
    }

    Scalar left = comparable(swapped ? second : first, swapped ? first : second, node.span());
    Scalar right = comparable(swapped ? first : second, swapped ? second : first, node.span());
    if (!equality) {
      return unhashable(order(operator, left, right, node.span()), node.span());
    }
    boolean byIdentity = left.type().byIdentity() && right.type().byIdentity();
    Equality sides = Equality.between(left.type(), right.type(), context, node.span());
    Function<Frame, Object> leftKey = frame -> sides.leftKey(left.in(frame), byIdentity);
    Function<Frame, Object> rightKey = frame -> sides.rightKey(right.in(frame), byIdentity);
    Scalar equal =
        left.isConstant() == right.isConstant()
            ? Scalar.from(
                Type.BOOLEAN,
                List.of(left, right),
                frame -> leftKey.apply(frame).equals(rightKey.apply(frame)))
            : equalsConstant(
                left.isConstant() ? right : left,
                left.isConstant() ? left : right,
                byIdentity,
                node.span());
    return operator == Operator.EQUAL
        ? new Condition(
            equal,
            node.span().text(),
            List.of(side(left.uses(), leftKey), side(right.uses(), rightKey)))
        : unhashable(negatedIf(true, equal), node.span());
  }

  /** Both sides mean the innermost thing of that name, whatever the writer had in mind. */
  private void doubtIfSameOnBothSides(Expr.Binary comparison) {
    String name = comparison.left().dottedName();
    if (name != null && name.equals(comparison.right().dottedName())) {
      context.doubt(
          new Doubt(
              "'" + comparison.span().text() + "' compares a value with itself",
              "Give each source an alias, and put it before the name."));
    }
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
    if (ClassTests.isClass(first.type())) {
      return new ClassTests(binder).named(first.type(), text, expr.span());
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

  /** An object compares with an address by its own. Sorts that can never be equal are an error. */
  Scalar comparable(Scalar scalar, Scalar other, Span span) {
    Type.Kind kind = scalar.type().kind();
    Type.Kind otherKind = other.type().kind();
    if (otherKind == Type.Kind.ADDRESS && scalar.type().mayBeObject()) {
      return scalar.map(Type.ADDRESS, this::addressOf);
    }
    boolean open = scalar.type().mayBeObject() || other.type().mayBeObject();
    if (!open && kind != otherKind && !(kind.isNumeric() && otherKind.isNumeric())) {
      boolean textAndNumber =
          kind == Type.Kind.TEXT
              ? otherKind.isNumeric()
              : kind.isNumeric() && otherKind == Type.Kind.TEXT;
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "cannot compare " + kind.description() + " with " + otherKind.description(),
          textAndNumber ? "A number goes without quotes. to_number and to_text convert." : "");
    }
    if (kind == Type.Kind.BYTES && otherKind == Type.Kind.MILLISECONDS) {
      throw new QueryError(ErrorCode.TYPE_MISMATCH, span, "cannot compare a size with a duration");
    }
    return LostNames.doubtedAgainst(scalar, other, context);
  }

  /** A box keeps its value, since a hex number is as often a mask as an address. */
  Object addressOf(@Nullable Object value) {
    int id = Values.id(value);
    boolean isNumber = id == HeapObjects.NONE || values.plain(value) instanceof Number;
    return isNumber ? values.key(value, false) : (Object) context.objects().address(id);
  }

  private Scalar equalsConstant(Scalar varying, Scalar constant, boolean byIdentity, Span span) {
    if (constant.constantValue() == null) {
      return Scalar.of(Type.BOOLEAN, varying.uses(), frame -> varying.in(frame) == null);
    }
    Equality sides = Equality.between(varying.type(), constant.type(), context, span);
    Object key = sides.rightKey(constant.constantValue(), byIdentity);
    return Scalar.of(
        Type.BOOLEAN,
        varying.uses(),
        frame -> {
          Object value = varying.in(frame);
          if (value == null) {
            return false;
          }
          if (values.isPlainlyOtherText(value, key)) {
            sides.skipLeftString();
            return false;
          }
          return key.equals(sides.leftKey(value, byIdentity));
        });
  }

  private Scalar order(Operator operator, Scalar left, Scalar right, Span span) {
    if (isWord(left) || isWord(right)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "these words have no order",
          "List those that you want with 'in (…)'.");
    }
    Mismatch mismatch = new Mismatch(context, span);
    boolean ofRows = left.type().byIdentity() && right.type().byIdentity();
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
          Object a = mismatch.left(requireNonNull(values.plain(first)));
          Object b = mismatch.right(requireNonNull(values.plain(second)));
          if (a instanceof String && b instanceof String) {
            doubtIfEnum(first);
            doubtIfEnum(second);
          } else if (a instanceof Ref ref && b instanceof Ref && !ofRows) {
            context.doubt(OpaqueValues.COMPARED, context.objects().classOf(ref.id()));
          }
          return Values.areOrdered(a, b) && holds.test(Values.compare(a, b));
        });
  }

  private void doubtIfEnum(Object value) {
    if (value instanceof Ref ref) {
      HeapClass type = Enums.enumOf(context.objects().classOf(ref.id()));
      if (type != null) {
        context.doubt(ENUMS_BY_NAME, type);
      }
    }
  }

  private static boolean isWord(Scalar scalar) {
    return scalar.type().kind() == Type.Kind.TEXT && !scalar.type().words().isEmpty();
  }

  static Condition.Side side(Slots uses, Function<Frame, Object> key) {
    return new Condition.Side(uses, true, frame -> List.of(key.apply(frame)));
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
