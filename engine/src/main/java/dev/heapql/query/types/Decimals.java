package dev.heapql.query.types;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Exact numbers, and how they meet whole and floating-point ones. */
public final class Decimals {
  /** Every decimal of so many digits has a double of its own. */
  private static final int DIGITS_OF_A_DOUBLE = 15;

  private static final int DIGITS_OF_A_LONG = 19;
  private static final int LARGEST_EXPONENT_OF_A_DOUBLE = 290;

  /** Adding 1 to 1E+999999999 would write out every digit. */
  private static final int LARGEST_EXACT_SCALE = 10_000;

  /** A quotient that does not end has at least so many decimals, and 16 digits. */
  private static final int DECIMALS_OF_A_QUOTIENT = 6;

  private Decimals() {}

  /** Whether arithmetic on a number can be exact. */
  public static boolean isExact(Number number) {
    return number instanceof BigDecimal decimal
        ? Math.abs((long) decimal.scale()) <= LARGEST_EXACT_SCALE
        : Double.isFinite(number.doubleValue());
  }

  /** A finite number. A double goes by its digits, so that the literal 0.1 is one tenth. */
  public static BigDecimal of(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    double real = number.doubleValue();
    BigDecimal digits = BigDecimal.valueOf(real);
    if (digits.precision() <= DIGITS_OF_A_DOUBLE) {
      return digits;
    }
    // Before Java 19, a double may print with more digits than it needs.
    BigDecimal fewer = digits.round(new MathContext(DIGITS_OF_A_DOUBLE));
    return fewer.doubleValue() == real ? fewer.stripTrailingZeros() : digits;
  }

  /** The Long or Double that equals a decimal, or else the decimal without trailing zeros. */
  public static Number key(BigDecimal number) {
    long wholeDigits = (long) number.precision() - number.scale();
    if (Math.abs(wholeDigits) > Integer.MAX_VALUE / 2) {
      return number;
    }
    BigDecimal stripped = number.stripTrailingZeros();
    if (stripped.scale() <= 0
        && (wholeDigits <= DIGITS_OF_A_LONG || stripped.signum() == 0)
        && stripped.toBigInteger().bitLength() < Long.SIZE) {
      return stripped.longValue();
    }
    double real = stripped.doubleValue();
    boolean isDouble =
        Math.abs(wholeDigits) < LARGEST_EXPONENT_OF_A_DOUBLE
            && (stripped.precision() <= DIGITS_OF_A_DOUBLE || of(real).compareTo(stripped) == 0);
    return isDouble ? (Number) real : (Number) stripped;
  }

  /** Compares two numbers of which one is a decimal. NaN is the greatest. */
  static int compare(Number a, Number b) {
    if (a instanceof Double real && !Double.isFinite(real)) {
      return Double.compare(real, 0);
    }
    if (b instanceof Double real && !Double.isFinite(real)) {
      return Double.compare(0, real);
    }
    return of(a).compareTo(of(b));
  }

  /** The quotient by a divisor that is not zero. */
  public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    int wholeDigits =
        dividend.precision() - dividend.scale() - divisor.precision() + divisor.scale() + 1;
    int digits =
        Math.max(
            Math.max(MathContext.DECIMAL64.getPrecision(), dividend.precision() + 1),
            wholeDigits + DECIMALS_OF_A_QUOTIENT);
    return written(dividend.divide(divisor, new MathContext(digits, RoundingMode.HALF_EVEN)));
  }

  /** The same number, such that it prints as 1000 and not as 1E+3. */
  public static BigDecimal written(BigDecimal number) {
    return number.scale() < 0 && isExact(number) ? number.setScale(0) : number;
  }
}
