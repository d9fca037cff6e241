package dev.heapql.query.builtin;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/** The functions on numbers. Each gives null for null. */
public final class NumberFunctions {
  private NumberFunctions() {}

  static List<FunctionDef> all() {
    return List.of(
        inSameUnit(
            new Doc("abs(number)", "The number without its sign.", "select abs(-3)"),
            Math::abs,
            Math::abs),
        inSameUnit(
            new Doc("floor(number)", "The number rounded down.", "select floor(2.7)"),
            whole -> whole,
            Math::floor),
        inSameUnit(
            new Doc("ceil(number)", "The number rounded up.", "select ceil(2.1)"),
            whole -> whole,
            Math::ceil),
        new FunctionDef(
            new Doc(
                "round(number[, digits])",
                "The number rounded to so many decimals, or to none.",
                "select round(2 / 3, 2)"),
            NumberFunctions::round),
        real(new Doc("sqrt(number)", "The square root.", "select sqrt(2)"), Math::sqrt),
        real(new Doc("ln(number)", "The natural logarithm.", "select ln(10)"), Math::log),
        real(
            new Doc(
                "log2(number)",
                "The logarithm to base 2.",
                "strings() group by floor(log2(length + 1))"),
            NumberFunctions::log2),
        real(
            new Doc("log10(number)", "The logarithm to base 10.", "select log10(1000)"),
            Math::log10),
        new FunctionDef(
            new Doc("pow(number, exponent)", "The number raised to a power.", "select pow(2, 10)"),
            arguments ->
                ofTwo(
                    Type.NUMBER,
                    arguments.number(0),
                    arguments.number(1),
                    (a, b) -> wholeIfExact(Math.pow(a.doubleValue(), b.doubleValue())))),
        new FunctionDef(
            new Doc("hex(number)", "A whole number as `0x…`.", "select hex(255)"),
            arguments ->
                arguments
                    .number(0)
                    .map(
                        Type.TEXT,
                        number -> "0x" + Long.toHexString(((Number) number).longValue()))),
        new FunctionDef(
            new Doc("bytes(number)", "The number, shown as a size.", "select bytes(3 * 1024)"),
            arguments -> arguments.number(0).withType(Type.BYTES)));
  }

  /**
   * A scalar that gives a Long, a Double or null.
   *
   * @throws QueryError now or when it is evaluated, if the value is something else
   */
  public static Scalar asNumber(Scalar scalar, Context context, Span span) {
    Type.Kind kind = scalar.type().kind();
    if (kind.isNumeric()) {
      return scalar;
    }
    if (kind != Type.Kind.ANY && kind != Type.Kind.OBJECT) {
      throw new QueryError(span, "a number is needed here, and this is " + kind.description());
    }
    Values values = context.values();
    return scalar.map(
        Type.NUMBER,
        value -> {
          if (values.plain(value) instanceof Number number) {
            return number;
          }
          throw new QueryError(
              span, "a number is needed here, and this is " + values.describeType(value));
        });
  }

  static Object wholeIfExact(double number) {
    return number == Math.rint(number) && Math.abs(number) < 0x1p53
        ? (Object) (long) number
        : (Object) number;
  }

  private static FunctionDef inSameUnit(
      Doc doc, LongUnaryOperator onWhole, DoubleUnaryOperator onReal) {
    return new FunctionDef(
        doc,
        arguments -> {
          Scalar number = arguments.number(0);
          return number.map(
              number.type(),
              value ->
                  value instanceof Long whole
                      ? (Object) onWhole.applyAsLong(whole)
                      : wholeIfExact(onReal.applyAsDouble((Double) value)));
        });
  }

  private static FunctionDef real(Doc doc, DoubleUnaryOperator function) {
    return new FunctionDef(
        doc,
        arguments ->
            arguments
                .number(0)
                .map(
                    Type.NUMBER,
                    value -> {
                      double result = function.applyAsDouble(((Number) value).doubleValue());
                      return Double.isFinite(result) ? wholeIfExact(result) : null;
                    }));
  }

  /** Exact for powers of two, which are where sizes are bucketed. */
  private static double log2(double number) {
    int exponent = Math.getExponent(number);
    return exponent + Math.log(Math.scalb(number, -exponent)) / Math.log(2);
  }

  private static Scalar round(Arguments arguments) {
    Scalar number = arguments.number(0);
    Scalar digits = arguments.has(1) ? arguments.number(1) : Scalar.constant(Type.NUMBER, 0L);
    return ofTwo(number.type(), number, digits, NumberFunctions::round);
  }

  private static Object round(Number number, Number digits) {
    if (!Double.isFinite(number.doubleValue())
        || (number instanceof Long && digits.longValue() >= 0)) {
      return number;
    }
    int scale = (int) Math.max(-20, Math.min(20, digits.longValue()));
    return wholeIfExact(
        new BigDecimal(number.toString()).setScale(scale, RoundingMode.HALF_UP).doubleValue());
  }

  private static Scalar ofTwo(
      Type type, Scalar first, Scalar second, BiFunction<Number, Number, Object> function) {
    return Scalar.from(
        type,
        List.of(first, second),
        frame ->
            first.in(frame) instanceof Number a && second.in(frame) instanceof Number b
                ? function.apply(a, b)
                : null);
  }
}
