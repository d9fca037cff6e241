package dev.heapql.query.bind.operators;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.names.NameConstants;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.KeyFunction;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.rows.KeySet;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Equality;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds {@code in}. */
public final class InBinder {
  private final Binder binder;
  private final Context context;
  private final Values values;
  private final Coercions coercions;
  private final ComparisonBinder comparisons;

  public InBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
    this.coercions = new Coercions(binder);
    this.comparisons = new ComparisonBinder(binder);
  }

  /**
   * Binds an {@code in}.
   *
   * @param selects false under {@code not}, where a list of exceptions may name what is gone
   */
  public Term in(Expr.In node, boolean selects) {
    boolean swapped =
        ComparisonBinder.mayBeConstant(node.subject()) && node.candidates().size() == 1;
    Bound only = swapped ? binder.bind(node.candidates().get(0)) : null;
    Term subject =
        only == null
            ? binder.value(node.subject())
            : coercions.value(
                comparisons.against(elementsOf(only), node.subject()), node.subject().span());
    List<Term> tests = new ArrayList<>();
    KeySet constants = new KeySet();
    List<String> listed = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    Equality sides = new Equality(context, node.span());
    Term key = subject;
    for (Expr expr : node.candidates()) {
      Bound candidate = only != null ? only : comparisons.against(subject, expr);
      if (candidate instanceof ClassPattern pattern) {
        ClassTests classTests = new ClassTests(binder);
        Term test =
            ClassTests.isClass(subject.type())
                ? classTests.equalsClass(subject, pattern, selects, expr.span())
                : classTests.instanceOf(subject, pattern, expr.span());
        tests.add(test);
      } else if (candidate instanceof Term term
          && term.isConstant()
          && !term.type().mayBeObject()
          && term.type().kind() != Type.Kind.LIST) {
        key = comparisons.comparable(subject, term, expr.span());
        if (selects) {
          new NameConstants(context).check(subject.type(), term, expr.span());
        }
        texts.addAll(ComparisonBinder.textOf(term));
        listed.add(literalOf(term.constantValue()));
        constants.add(sides.right().keyOrNull(term.constantValue(), false));
      } else {
        boolean isOnly = node.candidates().size() == 1;
        tests.add(
            candidate instanceof Relation rows
                ? inRows(subject, rows, expr.span(), node.span())
                : inValue(
                    subject,
                    coercions.value(candidate, expr.span()),
                    isOnly,
                    expr.span(),
                    node.span()));
      }
    }
    if (tests.size() < node.candidates().size()) {
      sides.left().compareWith(texts, subject.type(), node.span());

      tests.add(
          0,
          Term.suffix(
              key,
              "in (" + String.join(", ", listed) + ")",
              new AmongConstants(constants, sides.left())));
    }
    return comparisons.anyOf(tests);
  }

  /** Different constants have different spellings, since those tell one test from another. */
  private static String literalOf(@Nullable Object value) {
    return value instanceof String text
        ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
        : String.valueOf(value);
  }

  private static Term elementsOf(Bound set) {
    Type type = set instanceof Term term ? term.type() : Type.ANY;
    RowType.Column subject = set instanceof Relation relation ? relation.rowType().subject() : null;
    if (subject != null) {
      return Term.constant(subject.type(), null);
    }
    return Term.constant(type.kind() == Type.Kind.LIST ? type.ofElements() : type, null);
  }

  /** Whether the subject is among what some rows stand for. */
  private Term inRows(Term subject, Relation rows, Span span, Span whole) {
    Term member = rows.read(Coercions.subject(rows.rowType(), span));
    Membership test = new Membership(subject, member.type(), /* isQuery= */ true, span, whole);
    Term compared = test.byAddress ? member.map(Type.ADDRESS, comparisons::addressOf) : member;
    Term key = KeyFunction.of(compared, test.sides.right(), test.byIdentity);
    return new Term.In(
        test.soughtKey(), rows.subquery(Term.Subquery.Use.LIST, Type.LIST, key, span), true);
  }

  /** Whether the subject is in a list or a collection, or equal to a single value. */
  private Term inValue(Term subject, Term container, boolean isOnly, Span span, Span whole) {
    Type type = container.type();
    Type element =
        switch (type.kind()) {
          case LIST -> type.ofElements();
          case ANY -> Type.element();
          default -> type;
        };
    Membership test = new Membership(subject, element, /* isQuery= */ false, span, whole);
    Contents contents = new Contents(context, span);
    // Alone on the right of 'in', a field is meant as a collection, and not as a list of one.
    boolean isMeantAsCollection = isOnly && type.kind() == Type.Kind.ANY && !type.byIdentity();
    Term keys =
        container.converted(
            Type.LIST,
            given ->
                Rows.<Object, Object>map(
                    itselfAndElements(given[0], isMeantAsCollection, contents),
                    member -> test.keyOfMember(member, contents)));
    // A row's own list, such as its kinds of root, is searched once, and so not worth hashing.
    Set<Symbol> ofContainer = FreeSymbols.of(container);
    boolean isRowsOwn =
        !type.mayBeObject()
            && !ofContainer.isEmpty()
            && ofContainer.containsAll(FreeSymbols.of(subject));
    return new Term.In(test.soughtKey(), keys, !isRowsOwn);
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

  /** How a subject is compared with members of some type. */
  private final class Membership {
    final Term sought;
    final boolean byIdentity;
    final boolean byAddress;
    final Equality sides;

    Membership(Term subject, Type element, boolean isQuery, Span span, Span whole) {
      this.sought = comparisons.comparable(subject, Term.constant(element, null), span);
      boolean ofObjects = element.kind() == Type.Kind.OBJECT || element.kind() == Type.Kind.CLASS;
      boolean objectInSet = isQuery && ofObjects && sought.type().mayBeObject();
      this.byIdentity = element.byIdentity() && (sought.type().byIdentity() || objectInSet);
      this.byAddress = ofObjects && sought.type().kind() == Type.Kind.ADDRESS;
      this.sides = Equality.between(sought.type(), element, context, whole);
      sides.right().compareWith(ComparisonBinder.textOf(sought), element, whole);
    }

    Term soughtKey() {
      return KeyFunction.of(sought, sides.left(), byIdentity);
    }

    @Nullable Object keyOfMember(@Nullable Object member, Contents contents) {
      Object value = byAddress && member != null ? comparisons.addressOf(member) : member;
      // A collection is among its own members, which says nothing of what it holds.
      return contents.isCollection(member)
          ? values.key(value, byIdentity)
          : sides.right().keyOrNull(value, byIdentity);
    }
  }

  private record AmongConstants(KeySet constants, Equality.Side side) implements ScalarFunction {
    @Override
    public boolean mayFail() {
      return false;
    }

    @Override
    public Object apply(@Nullable Object[] operands) {
      return constants.contains(side.keyOrNull(operands[0], false));
    }

    @Override
    public Vector apply(List<Vector> operands, int rows) {
      Vector keys = side.keys(operands.get(0), /* byIdentity= */ false);
      return Vector.generate(rows, row -> constants.contains(keys.get(row)));
    }
  }
}
