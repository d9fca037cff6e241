package dev.heapql.query.bind.operators;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.values.JdkValue;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Arithmetic;
import dev.heapql.query.types.LikelyKind;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueTypes;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds logic, arithmetic and {@code case}, and hands the other operators on. */
public final class OperatorBinder {
  private final Binder binder;
  private final Context context;
  private final Values values;

  public OperatorBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.values = context.values();
  }

  public Term unary(Expr.Unary node) {
    if (node.operator() == Operator.NOT) {
      Term operand =
          node.operand() instanceof Expr.In in
              ? new InBinder(binder).in(in, /* selects= */ false)
              : binder.condition(node.operand());
      return Operators.not(operand, values);
    }
    Term operand = number(node.operand());
    boolean invert = node.operator() == Operator.BIT_NOT;
    return arithmetic(
        invert ? Operator.BIT_XOR : node.operator(),
        Term.constant(Type.NUMBER, invert ? -1L : 0L),
        operand,
        node.span());
  }

  public Term binary(Expr.Binary node) {
    return switch (node.operator()) {
      case AND, OR -> logic(node);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          new ComparisonBinder(binder).compare(node);
      case LIKE -> new LikeBinder(binder).like(node);
      case INSTANCEOF ->
          new ClassTests(binder)
              .instanceOf(
                  binder.value(node.left()), binder.classes(node.right()), node.right().span());
      case ADD, CONCATENATE -> addOrJoin(node);
      case SUBTRACT -> addOrSubtract(node, binder.value(node.left()), binder.value(node.right()));
      default ->
          arithmetic(node.operator(), number(node.left()), number(node.right()), node.span());
    };
  }

  public Term choice(Expr.Case node) {
    List<Term> conditions = node.conditions().stream().map(binder::condition).toList();
    List<Term> results = new ArrayList<>(node.results().stream().map(binder::value).toList());
    results.add(
        node.otherwise() == null ? Term.constant(Type.ANY, null) : binder.value(node.otherwise()));
    List<Term> operands = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      operands.add(conditions.get(i));
      operands.add(results.get(i));
    }
    operands.add(results.get(conditions.size()));
    return conditional(Term.commonType(results), Term.Conditional.Form.CASE, operands);
  }

  public Term requireCondition(Term term, Span span) {
    Type type = term.type();
    boolean unknown =
        type.kind() == Type.Kind.ANY
            && (type.candidates().isOpen()
                || type.candidates().anyMatch(context.snapshot(), this::mayBeBoolean));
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
    return term;
  }

  /** What a rule gives is known only row by row. */
  private boolean mayBeBoolean(HeapClass type) {
    ValueTypes types = values.types();
    return type.name().equals("java.lang.Boolean")
        || (types.hasValue(type)
            && !types.isPlainRecord(type)
            && types.jdkValueOf(type).orElse(JdkValue.ATOMIC_BOOLEAN) == JdkValue.ATOMIC_BOOLEAN);
  }

  private Term logic(Expr.Binary node) {
    Term left = binder.condition(node.left());
    Term right = binder.condition(node.right());
    Term.Conditional.Form form =
        node.operator() == Operator.OR ? Term.Conditional.Form.OR : Term.Conditional.Form.AND;
    return conditional(Type.BOOLEAN, form, List.of(left, right));
  }

  private Term conditional(Type type, Term.Conditional.Form form, List<Term> operands) {
    return binder.compilation.runner.folded(new Term.Conditional(type, form, operands));
  }

  /** As in Java, {@code +} joins if either side is text. */
  private Term addOrJoin(Expr.Binary node) {
    Term left = LostNames.doubted(binder.value(node.left()), context);
    Term right = LostNames.doubted(binder.value(node.right()), context);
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
    if (!join && !(mayBeText(left) && mayBeText(right))) {
      return addOrSubtract(node, left, right);
    }
    Doubt notNumbers =
        new Doubt(
            "'"
                + node.span().text()
                + "' met a value that is neither a number nor text, and gave null",
            "Add the objects' fields instead.");
    return Term.infix(
        join ? Type.TEXT : Type.ANY,
        left,
        node.operator().symbol(),
        right,
        given -> {
          Object a = values.plain(given[0]);
          Object b = values.plain(given[1]);
          boolean texts =
              given[0] != null
                  && given[1] != null
                  && (join || a instanceof String || b instanceof String);
          if (texts) {
            return shown(given[0], a) + shown(given[1], b);
          }
          if (Times.isTime(a) || Times.isTime(b)) {
            return new TimeArithmetic(context, node).compute(a, b, /* hasUnit= */ false);
          }
          if (a != null && b != null && !(a instanceof Number && b instanceof Number)) {
            context.doubt(notNumbers);
          }
          return Arithmetic.apply(Operator.ADD, a, b, node.span());
        });
  }

  /** A value type has a text of its own. Any other's plain value saves decoding it again. */
  private String shown(@Nullable Object value, @Nullable Object plain) {
    return values.show(value instanceof Ref && values.types().hasValue(value) ? value : plain);
  }

  private boolean mayBeText(Term term) {
    Type.Kind likely = LikelyKind.of(term.type(), context);
    return term.type().mayBeObject()
        && likely != Type.Kind.TIME
        && likely != Type.Kind.MILLISECONDS;
  }

  private Term addOrSubtract(Expr.Binary node, Term left, Term right) {
    return new TimeArithmetic(context, node)
        .bind(left, right)
        .orElseGet(
            () ->
                arithmetic(
                    node.operator(),
                    NumberFunctions.asNumber(left, context, node.left().span()),
                    NumberFunctions.asNumber(
                        TimeArithmetic.inDaysBeside(left, right, node.right(), context),
                        context,
                        node.right().span()),
                    node.span()));
  }

  private Term number(Expr expr) {
    return NumberFunctions.asNumber(binder.value(expr), context, expr.span());
  }

  private Term arithmetic(Operator operator, Term left, Term right, Span span) {
    if (operator == Operator.DIVIDE && right.isClosed() && !right.isConstant()) {
      return ratioToTotal(left, right, span);
    }
    boolean countsUnits =
        operator == Operator.MULTIPLY && (countsUnits(left, right) || countsUnits(right, left));
    Type type = countsUnits ? Type.MILLISECONDS : unitOf(operator, left.type(), right.type());
    return Operators.arithmetic(type, left, operator, right, span);
  }

  /** As in {@code retries * 30s}. */
  private static boolean countsUnits(Term count, Term unit) {
    return count.type().kind() == Type.Kind.NUMBER
        && unit.type().kind() == Type.Kind.MILLISECONDS
        && unit.isConstant();
  }

  /**
   * A divisor that is zero for all rows, such as a count in the baseline, leaves nothing to test.
   */
  private Term ratioToTotal(Term part, Term total, Span span) {
    Doubt byZero =
        new Doubt(
            "'" + span.text() + "' divided by zero, which gives null",
            "Multiply the other side of the comparison instead.");
    return Term.infix(
        Type.NUMBER,
        part,
        "/",
        total,
        given -> {
          Object dividend = given[0];
          Object divisor = given[1];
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
