package dev.heapql.query.bind.operators;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.bind.names.NameBinder;
import dev.heapql.query.bind.names.NameConstants;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Equality;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds comparisons. */
public final class ComparisonBinder {

  private final Binder binder;
  private final Context context;
  private final Values values;
  private final Coercions coercions;

  public ComparisonBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
    this.coercions = new Coercions(binder);
  }

  /** Splits a condition at each {@code and}. */
  public List<Term> conjuncts(@Nullable Expr expr) {
    if (expr == null) {
      return List.of();
    }
    if (expr instanceof Expr.Binary and && and.operator() == Operator.AND) {
      return Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream())
          .toList();
    }
    return List.of(condition(expr));
  }

  private Term condition(Expr expr) {
    new QuotedNames(binder).refuseFieldInQuotes(expr);
    return expr instanceof Expr.Binary or && or.operator() == Operator.OR
        ? anyOf(List.of(condition(or.left()), condition(or.right())))
        : binder.condition(expr);
  }

  Term compare(Expr.Binary node) {
    Operator operator = node.operator();
    // The side that may be an enum constant goes second, when the other's type is known.
    boolean swapped = mayBeConstant(node.left()) && !mayBeConstant(node.right());
    Expr firstExpr = swapped ? node.right() : node.left();
    Expr secondExpr = swapped ? node.left() : node.right();
    Term first = binder.value(firstExpr);
    Bound other = against(first, secondExpr);
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (equality && other instanceof ClassPattern pattern) {
      boolean selects = operator == Operator.EQUAL;
      Term isClass = new ClassTests(binder).equalsClass(first, pattern, selects, node.span());
      return negatedIf(!selects, isClass);
    }
    Term second =
        TimeArithmetic.inDaysBeside(
            first, coercions.value(other, secondExpr.span()), secondExpr, context);
    doubtIfSameOnBothSides(node);
    if (operator == Operator.EQUAL) {
      NameConstants names = new NameConstants(context);
      names.check(first.type(), second, secondExpr.span());
      names.check(second.type(), first, firstExpr.span());
    }

    Term left = comparable(swapped ? second : first, swapped ? first : second, node.span());
    Term right = comparable(swapped ? first : second, swapped ? second : first, node.span());
    return equality
        ? negatedIf(operator == Operator.NOT_EQUAL, equal(left, right, node.span()))
        : order(operator, left, right, node.span());
  }

  private Term equal(Term left, Term right, Span span) {
    if (isNull(left) || isNull(right)) {
      Term tested = isNull(left) ? right : left;
      doubtIfOptional(tested, span);
      return Operators.isNull(tested);
    }
    boolean byIdentity = left.type().byIdentity() && right.type().byIdentity();
    Equality equality = Equality.between(meant(left, right), meant(right, left), context, span);
    equality.left().compareWith(textOf(right), left.type(), span);
    equality.right().compareWith(textOf(left), right.type(), span);
    return binder.compilation.runner.folded(new Term.Equal(left, right, equality, byIdentity));
  }

  /**
   * Who writes {@code = null} thinks in Java, and who writes {@code is null} of a missing value.
   */
  private void doubtIfOptional(Term tested, Span span) {
    List<HeapClass> classes = tested.type().candidates().sample();
    if (tested.type().kind() == Type.Kind.ANY
        && span.text().matches("(?is).*\\bis\\s+(not\\s+)?null")
        && !classes.isEmpty()
        && classes.stream().allMatch(type -> type.name().startsWith("java.util.Optional"))) {
      context.doubt(
          new Doubt(
              "'" + span.text() + "' tests an Optional, which is not null even if it is empty",
              "Write x.isEmpty() or x.isPresent(), or x = null for the field itself."));
    }
  }

  /** Beside a field, an object that was given as a parameter is meant as its value. */
  private static Type meant(Term side, Term other) {
    boolean isParameter = side.isConstant() && side.type().kind() == Type.Kind.OBJECT;
    return isParameter && other.type().kind() == Type.Kind.ANY ? Type.ANY : side.type();
  }

  /** The text that a term is, if it is a constant one. */
  static List<String> textOf(Term term) {
    return term.constantValue() instanceof String text ? List.of(text) : List.of();
  }

  private static boolean isNull(Term term) {
    return term.isConstant() && term.constantValue() == null;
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
  Bound against(Term first, Expr expr) {
    Bound other =
        expr instanceof Expr.Word word
            ? new NameBinder(binder).word(word, first.type())
            : binder.bind(expr);
    if (!(other instanceof Term term && term.constantValue() instanceof String text)) {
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
    return Term.constant(
        Type.TEXT,
        EnumConstants.pick(text, constants.get())
            .orElseThrow(() -> EnumConstants.notAmong(text, constants.get(), expr.span())));
  }

  Term anyOf(List<Term> tests) {
    return tests.size() == 1
        ? tests.get(0)
        : binder.compilation.runner.folded(
            new Term.Conditional(Type.BOOLEAN, Term.Conditional.Form.OR, tests));
  }

  /** An object compares with an address by its own. Sorts that can never be equal are an error. */
  Term comparable(Term term, Term other, Span span) {
    Type.Kind kind = term.type().kind();
    Type.Kind otherKind = other.type().kind();
    if (otherKind == Type.Kind.ADDRESS && term.type().mayBeObject()) {
      return mayBeNumber(term.type())
          ? term.map(Type.ADDRESS, this::addressOf)
          : binder.compilation.members.find(term, "@address").orElseThrow();
    }
    boolean open = term.type().mayBeObject() || other.type().mayBeObject();
    boolean spellsTime =
        (kind == Type.Kind.TIME && !textOf(other).isEmpty())
            || (otherKind == Type.Kind.TIME && !textOf(term).isEmpty());
    if (!open && !spellsTime && kind != otherKind && !(kind.isNumeric() && otherKind.isNumeric())) {
      boolean hasTime = kind == Type.Kind.TIME || otherKind == Type.Kind.TIME;
      boolean textAndNumber =
          kind == Type.Kind.TEXT
              ? otherKind.isNumeric()
              : kind.isNumeric() && otherKind == Type.Kind.TEXT;
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "cannot compare " + kind.description() + " with " + otherKind.description(),
          textAndNumber
              ? "A number goes without quotes. to_number and to_text convert."
              : hasTime ? Times.HOW_TO_COMPARE : "");
    }
    if (kind == Type.Kind.BYTES && otherKind == Type.Kind.MILLISECONDS) {
      throw new QueryError(ErrorCode.TYPE_MISMATCH, span, "cannot compare a size with a duration");
    }
    return LostNames.doubtedAgainst(term, other, context);
  }

  /**
   * A field may be, and so may a source of boxes. A reference's target is an object, whatever it
   * holds.
   */
  private boolean mayBeNumber(Type type) {
    return type.kind() != Type.Kind.OBJECT
        || type.candidates().sample().stream()
            .anyMatch(owner -> context.snapshot().texts().formOf(owner) == Texts.Form.BOX);
  }

  /** A box keeps its value, since a hex number is as often a mask as an address. */
  Object addressOf(@Nullable Object value) {
    int id = Values.id(value);
    boolean isNumber =
        id == HeapObjects.NONE
            || (!values.types().hasValue(value) && values.plain(value) instanceof Number);
    return isNumber ? values.key(value, false) : (Object) context.objects().address(id);
  }

  private Term order(Operator operator, Term left, Term right, Span span) {
    if (isWord(left) || isWord(right)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "these words have no order",
          "List those that you want with 'in (…)'.");
    }
    return Term.infix(
        Type.BOOLEAN,
        left,
        operator.symbol(),
        right,
        new OrderTest(operator, left, right, context, span));
  }

  private static boolean isWord(Term term) {
    return term.type().kind() == Type.Kind.TEXT && !term.type().words().isEmpty();
  }

  private Term negatedIf(boolean negated, Term test) {
    return negated ? Operators.not(test, values) : test;
  }

  static boolean mayBeConstant(Expr expr) {
    return expr instanceof Expr.Literal
        || expr instanceof Expr.Parameter
        || (expr instanceof Expr.Word word && Character.isUpperCase(word.name().charAt(0)));
  }
}
