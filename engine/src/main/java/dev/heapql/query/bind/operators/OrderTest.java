package dev.heapql.query.bind.operators;

import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.catalog.Ordered;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Enums;
import dev.heapql.query.types.Mismatch;
import dev.heapql.query.types.TextLiterals;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes {@code <}, {@code <=}, {@code >} and {@code >=}. They are false for null. */
final class OrderTest implements ScalarFunction {
  private static final ClassDoubt ENUMS_BY_NAME =
      new ClassDoubt(
          "the constants of %s were put in the order of the alphabet, and not of their declaration",
          "List those that you want with 'in (…)', or compare .ordinal or .name.");

  private final boolean holdsIfLess;
  private final boolean holdsIfEqual;

  /** Whether both sides are sources' own objects, which go by address if they have no order. */
  private final boolean ofRows;

  private final @Nullable TextLiterals leftLiteral;
  private final @Nullable TextLiterals rightLiteral;
  private final Span span;
  private final Context context;
  private final Mismatch mismatch;
  private final boolean mayFail;

  OrderTest(Operator operator, Term left, Term right, Context context, Span span) {
    this.holdsIfLess = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
    this.holdsIfEqual = operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL;
    this.ofRows = left.type().byIdentity() && right.type().byIdentity();
    this.leftLiteral = literal(left, right, context, span);
    this.rightLiteral = literal(right, left, context, span);
    this.span = span;
    this.mayFail = mayMeetNoOrder(left, right) || mayMeetNoOrder(right, left);
    this.context = context;
    this.mismatch = new Mismatch(context, span);
  }

  @Override
  public Object apply(@Nullable Object[] operands) {
    Object first = operands[0];
    Object second = operands[1];
    if (first == null || second == null) {
      return false;
    }
    Object plainFirst = plain(first, leftLiteral, second);
    Object plainSecond = plain(second, rightLiteral, first);
    if (plainFirst == null || plainSecond == null) {
      return false;
    }
    Object a = mismatch.left(Times.beside(plainFirst, plainSecond, context));
    Object b = mismatch.right(Times.beside(plainSecond, plainFirst, context));
    if (a instanceof String && b instanceof String) {
      doubtIfEnum(first);
      doubtIfEnum(second);
    } else if (!context.values().hasOrder(a) && !context.values().hasOrder(b)) {
      if (!ofRows) {
        throw Ordered.lacking(a instanceof Ref ? a : first, context, span);
      }
      return holds(ValueOrder.compare(first, second));
    }
    return ValueOrder.areOrdered(a, b) && holds(ValueOrder.compare(a, b));
  }

  private static @Nullable TextLiterals literal(Term side, Term other, Context context, Span span) {
    if (!(side.constantValue() instanceof String text)) {
      return null;
    }
    TextLiterals literal = new TextLiterals(List.of(text), context, span);
    literal.check(other.type());
    return literal;
  }

  private @Nullable Object plain(Object value, @Nullable TextLiterals literal, Object other) {
    return literal != null && literal.appliesTo(other)
        ? literal.beside(other)
        : context.values().plain(value);
  }

  @Override
  public Vector apply(List<Vector> operands, int rows) {
    long[] left = LongVector.valuesWithoutNulls(operands.get(0));
    Vector outcomes = left == null ? null : compareWholeNumbers(left, operands.get(1));
    if (outcomes == null) {
      return ScalarFunction.super.apply(operands, rows);
    }
    mismatch.left(0L);
    mismatch.right(0L);
    return outcomes;
  }

  private @Nullable Vector compareWholeNumbers(long[] left, Vector other) {
    if (other instanceof ConstantVector constant
        && constant.value() instanceof Long bound
        && bound != Long.MAX_VALUE) {
      return compareWithConstant(left, bound);
    }
    boolean[] outcomes = new boolean[left.length];
    long[] right = LongVector.valuesWithoutNulls(other);
    for (int row = 0; right != null && row < left.length; row++) {
      outcomes[row] = holds(Long.compare(left[row], right[row]));
    }
    return right == null ? null : new BooleanVector(outcomes);
  }

  /** Each of the four is {@code <} some bound, or the opposite of that. */
  private Vector compareWithConstant(long[] left, long constant) {
    long bound = holdsIfLess == holdsIfEqual ? constant + 1 : constant;
    int opposite = holdsIfLess ? 0 : 1;
    boolean[] outcomes = new boolean[left.length];
    int count = 0;
    for (int row = 0; row < left.length; row++) {
      int outcome = (left[row] < bound ? 1 : 0) ^ opposite;
      outcomes[row] = outcome != 0;
      count += outcome;
    }
    return new BooleanVector(outcomes, count);
  }

  /** Against a number, any other value only raises a doubt. */
  private static boolean mayMeetNoOrder(Term side, Term other) {
    return side.type().kind() == Type.Kind.ANY
        && (other.type().mayBeObject() || other.constantValue() instanceof String);
  }

  private boolean holds(int order) {
    return order == 0 ? holdsIfEqual : order < 0 == holdsIfLess;
  }

  private void doubtIfEnum(Object value) {
    if (value instanceof Ref ref) {
      HeapClass type = Enums.enumOf(context.objects().classOf(ref.id()));
      if (type != null) {
        context.doubt(ENUMS_BY_NAME, type);
      }
    }
  }

  @Override
  public boolean mayFail() {
    return mayFail;
  }
}
