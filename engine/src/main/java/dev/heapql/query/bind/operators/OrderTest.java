package dev.heapql.query.bind.operators;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.context.ClassDoubt;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.types.Enums;
import dev.heapql.query.types.Mismatch;
import dev.heapql.query.types.OpaqueValues;
import dev.heapql.query.types.Values;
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
  private final boolean ofRows;
  private final Context context;
  private final Mismatch mismatch;

  /**
   * Makes one that is {@code ofRows} if both sides are sources' own objects, which go by address.
   */
  OrderTest(Operator operator, boolean ofRows, Context context, Span span) {
    this.holdsIfLess = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
    this.holdsIfEqual = operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL;
    this.ofRows = ofRows;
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
    Object a = mismatch.left(requireNonNull(context.values().plain(first)));
    Object b = mismatch.right(requireNonNull(context.values().plain(second)));
    if (a instanceof String && b instanceof String) {
      doubtIfEnum(first);
      doubtIfEnum(second);
    } else if (a instanceof Ref ref && b instanceof Ref && !ofRows) {
      context.doubt(OpaqueValues.COMPARED, context.objects().classOf(ref.id()));
    }
    return Values.areOrdered(a, b) && holds(Values.compare(a, b));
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
    return false;
  }
}
