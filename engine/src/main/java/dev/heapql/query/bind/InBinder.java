package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.builtin.Contents;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Condition;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Equality;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.KeySet;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code in}, in a form that a join can hash. */
final class InBinder {
  private final Binder binder;
  private final Context context;
  private final Values values;
  private final Coercions coercions;
  private final ComparisonBinder comparisons;

  /**
   * What a value is looked for in.
   *
   * @param mayBeShared whether many rows may have the same members, as when they refer to one list
   */
  private record Among(
      Type element,
      Inputs inputs,
      Function<Frame, Iterable<?>> members,
      boolean isQuery,
      boolean mayBeShared) {}

  InBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
    this.coercions = new Coercions(binder);
    this.comparisons = new ComparisonBinder(binder);
  }

  Condition in(Expr.In node) {
    return in(node, /* selects= */ true);
  }

  /**
   * Binds an {@code in}.
   *
   * @param selects false under {@code not}, where a list of exceptions may name what is gone
   */
  Condition in(Expr.In node, boolean selects) {
    boolean swapped =
        ComparisonBinder.mayBeConstant(node.subject()) && node.candidates().size() == 1;
    Bound only = swapped ? binder.bind(node.candidates().get(0)) : null;
    Scalar subject =
        only == null
            ? binder.value(node.subject())
            : coercions.value(
                comparisons.against(elementsOf(only), node.subject()), node.subject().span());
    List<Condition> tests = new ArrayList<>();
    KeySet constants = new KeySet();
    Equality sides = new Equality(context, node.span());
    Scalar key = subject;
    for (Expr expr : node.candidates()) {
      Bound candidate = only != null ? only : comparisons.against(subject, expr);
      if (candidate instanceof ClassPattern pattern) {
        ClassTests classTests = new ClassTests(binder);
        Scalar test =
            ClassTests.isClass(subject.type())
                ? classTests.equalsClass(subject, pattern, selects, expr.span())
                : classTests.instanceOf(subject, pattern, expr.span());
        tests.add(ComparisonBinder.unhashable(test, expr.span()));
      } else if (candidate instanceof Scalar scalar
          && scalar.isConstant()
          && !scalar.type().mayBeObject()
          && scalar.type().kind() != Type.Kind.LIST) {
        key = comparisons.comparable(subject, scalar, expr.span());
        if (selects) {
          new NameConstants(context).check(subject.type(), scalar, expr.span());
        }
        constants.add(sides.rightKey(scalar.constantValue(), false));
      } else {
        boolean isOnly = node.candidates().size() == 1;
        tests.add(
            membership(subject, among(candidate, isOnly, expr.span()), expr.span(), node.span()));
      }
    }
    if (tests.size() < node.candidates().size()) {
      Scalar sought = key;
      Scalar test =
          Scalar.from(
              Type.BOOLEAN,
              List.of(sought),
              frame -> constants.contains(sides.leftKey(sought.in(frame), false)));
      tests.add(0, ComparisonBinder.unhashable(test, node.span()));
    }
    return comparisons.anyOf(tests, node.span());
  }

  private static Scalar elementsOf(Bound set) {
    Type type = set instanceof Scalar scalar ? scalar.type() : Type.ANY;
    RowType.Column subject = set instanceof Relation relation ? relation.rowType().subject() : null;
    if (subject != null) {
      return Scalar.constant(subject.type(), null);
    }
    return Scalar.constant(type.kind() == Type.Kind.LIST ? type.ofElements() : type, null);
  }

  /** Whether the subject is among rows, in a list or collection, or equal to a single value. */
  private Condition membership(Scalar subject, Among among, Span span, Span whole) {
    Type element = among.element();
    Scalar sought = comparisons.comparable(subject, Scalar.constant(element, null), span);
    boolean ofObjects = element.kind() == Type.Kind.OBJECT || element.kind() == Type.Kind.CLASS;
    boolean objectInSet = among.isQuery() && ofObjects && sought.type().mayBeObject();
    boolean byIdentity = element.byIdentity() && (sought.type().byIdentity() || objectInSet);
    boolean byAddress = ofObjects && sought.type().kind() == Type.Kind.ADDRESS;
    Equality sides = Equality.between(sought.type(), element, context, whole);
    Contents contents = new Contents(context, span);
    Function<@Nullable Object, Object> keyOfMember =
        member -> {
          Object value = byAddress && member != null ? comparisons.addressOf(member) : member;
          // A collection is among its own members, which says nothing of what it holds.
          return !among.isQuery() && contents.isCollection(member)
              ? values.key(value, byIdentity)
              : sides.rightKey(value, byIdentity);
        };
    Function<Frame, Iterable<?>> keys =
        frame -> Rows.map(among.members().apply(frame), keyOfMember::apply);
    Function<Frame, Object> soughtKey = frame -> sides.leftKey(sought.in(frame), byIdentity);
    BiPredicate<Frame, Object> has = lookUp(keys, among, sought.uses());
    Slots uses = among.inputs().uses();
    Scalar test =
        Scalar.of(
            Type.BOOLEAN,
            sought.uses().plus(uses),
            frame -> has.test(frame, soughtKey.apply(frame)));
    return new Condition(
        test,
        span.text(),
        List.of(
            ComparisonBinder.side(sought.uses(), soughtKey),
            new Condition.Side(uses, false, keys)));
  }

  /** A row's own list, such as its kinds of root, is searched once, and so not worth hashing. */
  private static BiPredicate<Frame, Object> lookUp(
      Function<Frame, Iterable<?>> keys, Among among, Slots soughtUses) {
    Slots uses = among.inputs().uses();
    if (!among.mayBeShared() && !uses.isEmpty() && soughtUses.minus(uses).isEmpty()) {
      return (frame, key) -> Rows.filter(keys.apply(frame), key::equals).iterator().hasNext();
    }
    Function<Frame, KeySet> set =
        among.inputs().reuse(frame -> KeySet.of(keys.apply(frame)), KeySet::size);
    return (frame, key) -> set.apply(frame).contains(key);
  }

  private Among among(Bound candidate, boolean isOnly, Span span) {
    if (candidate instanceof Relation relation) {
      binder.compilation.addSubquery(relation);
      Type element = Coercions.subject(relation.rowType(), span).type();
      return new Among(
          element,
          relation.inputs(),
          relation::subjects,
          /* isQuery= */ true,
          /* mayBeShared= */ true);
    }
    Scalar scalar = coercions.value(candidate, span);
    Type type = scalar.type();
    Contents contents = new Contents(context, span);
    Type element =
        switch (type.kind()) {
          case LIST -> type.ofElements();
          case ANY -> Type.element();
          default -> type;
        };
    // Alone on the right of 'in', a field is meant as a collection, and not as a list of one.
    boolean isMeantAsCollection = isOnly && type.kind() == Type.Kind.ANY && !type.byIdentity();
    return new Among(
        element,
        Inputs.value(scalar),
        frame -> itselfAndElements(scalar.in(frame), isMeantAsCollection, contents),
        /* isQuery= */ false,
        type.mayBeObject());
  }

  private static Iterable<?> itselfAndElements(
      @Nullable Object value, boolean isMeantAsCollection, Contents contents) {
    List<?> itself = Collections.singletonList(value);
    if (!contents.isCollection(value)) {
      if (isMeantAsCollection) {
        contents.doubtIfOpaque(value);
      }
      return itself;
    }
    return value instanceof List<?> list
        ? list
        : Rows.<Iterable<?>, Object>flatMap(List.of(itself, contents.members(value)), part -> part);
  }
}
