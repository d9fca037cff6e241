package dev.heapql.query.types;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.QueryError;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operators on numbers. */
public final class Arithmetic {
  private static final Set<Operator> SHIFTS =
      EnumSet.of(Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT, Operator.SHIFT_RIGHT_UNSIGNED);

  private Arithmetic() {}

  /**
   * Applies an operator to plain values. The result is null unless both are numbers, and on
   * division by zero. A quotient is whole only if it is exact.
   */
  public static @Nullable Object apply(
      Operator operator, @Nullable Object left, @Nullable Object right, @Nullable Span span) {
    if (!(left instanceof Number a && right instanceof Number b)) {
      return null;
    }
    if ((operator == Operator.DIVIDE || operator == Operator.REMAINDER)
        && (b instanceof BigDecimal divisor ? divisor.signum() == 0 : b.doubleValue() == 0)) {
      return null;
    }
    if ((a instanceof BigDecimal || b instanceof BigDecimal)
        && Decimals.isExact(a)
        && Decimals.isExact(b)) {
      return onDecimals(operator, Decimals.of(a), Decimals.of(b), span);
    }
    if (!(a instanceof Long x && b instanceof Long y)
        || (operator == Operator.DIVIDE && x % y != 0)) {
      return onDoubles(operator, a.doubleValue(), b.doubleValue(), span);
    }
    if (SHIFTS.contains(operator) && (y < 0 || y >= Long.SIZE)) {
      throw new QueryError(
          ErrorCode.ARITHMETIC_ERROR, span, "a shift is by 0 to 63 bits, and this is by " + y);
    }
    try {
      return onLongs(operator, x, y);
    } catch (ArithmeticException e) {
      throw overflow(x + " " + operator.symbol() + " " + y, span);
    }
  }

  /** The same for a batch of whole numbers, unless a result may be no whole number, or an error. */
  public static @Nullable Vector applyIfPlain(Operator operator, Vector left, Vector right) {
    boolean isPlain = operator != Operator.DIVIDE && !SHIFTS.contains(operator);
    long[] a = isPlain ? LongVector.valuesWithoutNulls(left) : null;
    long[] b = a == null ? null : LongVector.valuesWithoutNulls(right);
    if (a == null || b == null) {
      return null;
    }
    long[] results = new long[a.length];
    try {
      for (int row = 0; row < results.length; row++) {
        results[row] = onLongs(operator, a[row], b[row]);
      }
      return new LongVector(results);
    } catch (ArithmeticException overflowOrByZero) {
      return null;
    }
  }

  /** The error for a computation on whole numbers whose result is too large. */
  public static QueryError overflow(String computation, @Nullable Span span) {
    return new QueryError(
        ErrorCode.ARITHMETIC_ERROR,
        span,
        computation + " does not fit in 64 bits",
        "Multiply by 1.0 to compute with floating point.");
  }

  /** Compares exactly, though a double cannot hold every long. NaN is the greatest. */
  static int compare(long whole, double real) {
    int rounded = Double.compare((double) whole, real + 0.0);
    if (rounded != 0) {
      return rounded;
    }
    return real >= 0x1p63 ? -1 : Long.compare(whole, (long) real);
  }

  private static long onLongs(Operator operator, long a, long b) {
    return switch (operator) {
      case ADD -> Math.addExact(a, b);
      case SUBTRACT -> Math.subtractExact(a, b);
      case MULTIPLY -> Math.multiplyExact(a, b);
      case DIVIDE -> b == -1 ? Math.negateExact(a) : a / b;
      case REMAINDER -> a % b;
      case SHIFT_LEFT -> shiftLeftExact(a, b);
      case SHIFT_RIGHT -> a >> b;
      case SHIFT_RIGHT_UNSIGNED -> a >>> b;
      case BIT_AND -> a & b;
      case BIT_OR -> a | b;
      case BIT_XOR -> a ^ b;
      default -> throw new IllegalArgumentException(operator + " is not arithmetic");
    };
  }

  private static long shiftLeftExact(long number, long bits) {
    if ((number << bits) >> bits != number) {
      throw new ArithmeticException();
    }
    return number << bits;
  }

  private static @Nullable Object onDecimals(
      Operator operator, BigDecimal a, BigDecimal b, @Nullable Span span) {
    return switch (operator) {
      case ADD -> Decimals.written(a.add(b));
      case SUBTRACT -> Decimals.written(a.subtract(b));
      case MULTIPLY -> Decimals.written(a.multiply(b));
      case DIVIDE -> Decimals.divide(a, b);
      case REMAINDER -> Decimals.written(a.remainder(b));
      default ->
          Decimals.key(a) instanceof Long x && Decimals.key(b) instanceof Long y
              ? apply(operator, x, y, span)
              : onDoubles(operator, a.doubleValue(), b.doubleValue(), span);
    };
  }

  private static double onDoubles(Operator operator, double a, double b, @Nullable Span span) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      default ->
          throw new QueryError(
              ErrorCode.TYPE_MISMATCH, span, "'" + operator.symbol() + "' needs whole numbers");
    };
  }
}
