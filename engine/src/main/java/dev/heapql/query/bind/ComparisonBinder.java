package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.query.builtin.Contents;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.KeySet;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds comparisons and {@code in}, in a form that a join can hash. */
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
    if (expr instanceof Expr.Binary equal && equal.operator() == Operator.EQUAL) {
      return List.of(compare(equal));
    }
    return List.of(
        expr instanceof Expr.In in
            ? in(in)
            : new Condition(binder.condition(expr), expr.span().text(), List.of()));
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
      return new Condition(
          negatedIf(operator == Operator.NOT_EQUAL, isClass(first, pattern, node.span())),
          node.span().text(),
          List.of());
    }
    Scalar second = coercions.value(other, secondExpr.span());
    Scalar left = comparable(swapped ? second : first, swapped ? first : second, node.span());
    Scalar right = comparable(swapped ? first : second, swapped ? second : first, node.span());
    if (!equality) {
      return new Condition(order(operator, left, right), node.span().text(), List.of());
    }
    boolean byIdentity = left.type().byIdentity() && right.type().byIdentity();
    Scalar equal = equal(left, right, byIdentity);
    return operator == Operator.EQUAL
        ? new Condition(
            equal, node.span().text(), List.of(side(left, byIdentity), side(right, byIdentity)))
        : new Condition(negatedIf(true, equal), node.span().text(), List.of());
  }

  Condition in(Expr.In node) {
    String text = node.span().text();
    boolean swapped = mayBeConstant(node.subject()) && node.candidates().size() == 1;
    Bound only = swapped ? binder.bind(node.candidates().get(0)) : null;
    Scalar subject =
        only == null
            ? binder.value(node.subject())
            : coercions.value(against(elementsOf(only), node.subject()), node.subject().span());
    List<Scalar> tests = new ArrayList<>();
    List<Condition.Side> sides = new ArrayList<>();
    KeySet constants = new KeySet();
    Scalar key = subject;
    for (Expr expr : node.candidates()) {
      Bound candidate = only != null ? only : against(subject, expr);
      if (candidate instanceof ClassPattern pattern) {
        boolean ofClass = subject.type().kind() == Type.Kind.CLASS;
        tests.add(
            ofClass
                ? isClass(subject, pattern, expr.span())
                : new OperatorBinder(binder).instanceOf(subject, pattern, expr.span()));
      } else if (candidate instanceof Scalar scalar
          && scalar.isConstant()
          && !scalar.type().mayBeObject()
          && scalar.type().kind() != Type.Kind.LIST) {
        key = comparable(subject, scalar, expr.span());
        constants.add(values.key(scalar.constantValue(), false));
      } else {
        tests.add(membership(subject, candidate, expr.span(), sides));
      }
    }
    if (tests.size() < node.candidates().size()) {
      Scalar sought = key;
      tests.add(
          0,
          Scalar.from(
              Type.BOOLEAN,
              List.of(sought),
              frame -> constants.contains(values.key(sought.in(frame), false))));
    }
    return new Condition(anyOf(tests), text, node.candidates().size() == 1 ? sides : List.of());
  }

  /** Binds the other side of a comparison, and checks a constant against what the first can be. */
  private Bound against(Scalar first, Expr expr) {
    Bound other =
        expr instanceof Expr.Word word && Grouping.bindIfKey(binder, word) == null
            ? new NameBinder(binder).word(word, first.type())
            : binder.bind(expr);
    if (!(other instanceof Scalar scalar && scalar.constantValue() instanceof String text)
        || expr instanceof Expr.Word) {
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

  private static Scalar elementsOf(Bound set) {
    Type type = set instanceof Scalar scalar ? scalar.type() : Type.ANY;
    RowType.Column subject = set instanceof Relation relation ? relation.rowType().subject() : null;
    return Scalar.constant(
        subject != null ? subject.type() : type.kind() == Type.Kind.LIST ? type.ofElements() : type,
        null);
  }

  /** Whether the subject is among rows, in a list or collection, or equal to a single value. */
  private Scalar membership(
      Scalar subject, Bound candidate, Span span, List<Condition.Side> sides) {
    Type elementType;
    Slots uses;
    Function<Frame, Iterable<?>> members;
    if (candidate instanceof Relation relation) {
      binder.compilation.addSubquery(relation);
      elementType = Coercions.subject(relation.rowType(), span).type();
      uses = relation.uses();
      members = relation::subjects;
    } else {
      Scalar scalar = coercions.value(candidate, span);
      Contents contents = new Contents(context, span);
      elementType =
          scalar.type().kind() == Type.Kind.LIST
              ? scalar.type().ofElements()
              : scalar.type().kind() == Type.Kind.ANY ? Type.element() : scalar.type();
      uses = scalar.uses();
      members = frame -> itselfAndElements(scalar.in(frame), contents);
    }
    Scalar sought = comparable(subject, Scalar.constant(elementType, null), span);
    boolean setOfObjects =
        elementType.kind() == Type.Kind.OBJECT || elementType.kind() == Type.Kind.CLASS;
    boolean byIdentity =
        elementType.byIdentity()
            && (sought.type().byIdentity() || (setOfObjects && sought.type().mayBeObject()));
    boolean byAddress = setOfObjects && sought.type().kind() == Type.Kind.ADDRESS;
    Function<Frame, Iterable<?>> keys =
        frame ->
            Rows.map(
                members.apply(frame),
                member -> byAddress ? addressOf(member) : values.key(member, byIdentity));
    sides.add(side(sought, byIdentity));
    sides.add(new Condition.Side(uses, keys));
    if (uses.isEmpty()) {
      Lazy<KeySet> set = new Lazy<>(() -> KeySet.of(keys.apply(Frame.EMPTY)));
      return Scalar.of(
          Type.BOOLEAN,
          sought.uses(),
          frame -> set.get().contains(values.key(sought.in(frame), byIdentity)));
    }
    return Scalar.of(
        Type.BOOLEAN,
        sought.uses().plus(uses),
        frame ->
            Rows.filter(keys.apply(frame), values.key(sought.in(frame), byIdentity)::equals)
                .iterator()
                .hasNext());
  }

  private static Iterable<?> itselfAndElements(@Nullable Object value, Contents contents) {
    List<?> itself = Collections.singletonList(value);
    if (!contents.isCollection(value)) {
      return itself;
    }
    return value instanceof List<?> list
        ? list
        : Rows.<Iterable<?>, Object>flatMap(
            List.of(itself, contents.elements(value)), part -> part);
  }

  private Scalar anyOf(List<Scalar> tests) {
    if (tests.size() == 1) {
      return tests.get(0);
    }
    return Scalar.from(
        Type.BOOLEAN,
        tests,
        frame -> tests.stream().anyMatch(test -> values.isTrue(test.in(frame))));
  }

  private Scalar isClass(Scalar subject, ClassPattern pattern, Span span) {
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
  private Scalar comparable(Scalar scalar, Scalar other, Span span) {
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
  private Object addressOf(@Nullable Object value) {
    int id = Values.id(value);
    boolean isNumber = id == HeapObjects.NONE || values.plain(value) instanceof Number;
    return isNumber ? values.key(value, false) : (Object) context.objects().address(id);
  }

  private Scalar equal(Scalar left, Scalar right, boolean byIdentity) {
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
    return Scalar.of(
        Type.BOOLEAN,
        varying.uses(),
        frame -> key.equals(values.key(varying.in(frame), byIdentity)));
  }

  private Scalar order(Operator operator, Scalar left, Scalar right) {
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
          Object a = values.plain(left.in(frame));
          Object b = values.plain(right.in(frame));
          return a != null
              && b != null
              && Values.areOrdered(a, b)
              && holds.test(Values.compare(a, b));
        });
  }

  private Condition.Side side(Scalar scalar, boolean byIdentity) {
    return new Condition.Side(
        scalar.uses(), frame -> List.of(values.key(scalar.in(frame), byIdentity)));
  }

  private Scalar negatedIf(boolean negated, Scalar test) {
    return negated
        ? Scalar.from(Type.BOOLEAN, List.of(test), frame -> !values.isTrue(test.in(frame)))
        : test;
  }

  private static boolean mayBeConstant(Expr expr) {
    return expr instanceof Expr.Literal
        || expr instanceof Expr.Parameter
        || (expr instanceof Expr.Word word && Character.isUpperCase(word.name().charAt(0)));
  }
}
