package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Arithmetic;
import dev.heapql.query.types.Decimals;
import dev.heapql.query.types.LikelyKind;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.ValueOrder;
import dev.heapql.query.types.Values;
import dev.heapql.work.Amounts;
import dev.heapql.work.QueryError;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions on numbers. Each gives null for null. */
public final class NumberFunctions {
  /** No double has a digit further from the decimal point. */
  private static final int MOST_DIGITS = 400;

  private static final String TIME_AS_NUMBER =
      "Use age(x) or epoch_millis(x). To move a time, add a duration such as 5min or 2days.";

  private NumberFunctions() {}

  public static List<FunctionDef> all() {
    return List.of(
        inSameUnit(
            new Doc("abs(number)", "The number without its sign.", "select abs(-3)"),
            Math::absExact,
            Math::abs,
            BigDecimal::abs),
        inSameUnit(
            new Doc("floor(number)", "The number rounded down.", "select floor(2.7)"),
            whole -> whole,
            Math::floor,
            decimal -> decimal.setScale(0, RoundingMode.FLOOR)),
        inSameUnit(
            new Doc("ceil(number)", "The number rounded up.", "select ceil(2.1)"),
            whole -> whole,
            Math::ceil,
            decimal -> decimal.setScale(0, RoundingMode.CEILING)),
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
                    (base, exponent) -> power(base, exponent, arguments.span(0)))),
        new FunctionDef(
            new Doc("hex(number)", "A whole number as `0x…`.", "select hex(255)"),
            arguments ->
                arguments
                    .number(0)
                    .map(Type.TEXT, number -> hex((Number) number, arguments.span(0)))),
        new FunctionDef(
            new Doc("bytes(number)", "The number, shown as a size.", "select bytes(3 * 1024)"),
            arguments -> arguments.number(0).withType(Type.BYTES)),
        formatter(
            new Doc(
                "format_bytes(number)",
                "A size as text, as in `1.5 MB`.",
                "select format_bytes(1500KB)"),
            number -> Amounts.bytes(number.doubleValue())),
        formatter(
            new Doc(
                "format_number(number)",
                "A number as text, rounded, with commas between thousands.",
                "select format_number(12345)"),
            number -> NumberFormat.getIntegerInstance(Locale.ROOT).format(number)));
  }

  private static FunctionDef formatter(Doc doc, Function<Number, String> format) {
    return new FunctionDef(
        doc,
        arguments -> arguments.number(0).map(Type.TEXT, number -> format.apply((Number) number)));
  }

  /**
   * A term that gives a Long, a Double, a BigDecimal or null.
   *
   * @throws QueryError now or when it is evaluated, if the value is something else
   */
  public static Term asNumber(Term term, Context context, Span span) {
    Type.Kind kind = term.type().kind();
    if (kind.isNumeric()) {
      return term;
    }
    if (kind != Type.Kind.ANY && kind != Type.Kind.OBJECT) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "a number is needed here, and this is " + kind.description(),
          kind == Type.Kind.TIME ? TIME_AS_NUMBER : "");
    }
    Values values = context.values();
    boolean isDuration = LikelyKind.of(term.type(), context) == Type.Kind.MILLISECONDS;
    return term.converted(
        isDuration ? Type.MILLISECONDS : Type.NUMBER,
        new ScalarFunction.KeepingWholeNumbers(
            value -> {
              Object plain = values.plain(value);
              if (plain == null || plain instanceof Number) {
                return plain;
              }
              throw new QueryError(
                  ErrorCode.TYPE_MISMATCH,
                  span,
                  "a number is needed here, and this is " + values.describeType(value),
                  Times.isTime(plain) ? TIME_AS_NUMBER : "");
            }));
  }

  public static Object wholeIfExact(double number) {
    return number == Math.rint(number) && Math.abs(number) < 0x1p53
        ? (Object) (long) number
        : (Object) number;
  }

  private static FunctionDef inSameUnit(
      Doc doc,
      LongUnaryOperator onWhole,
      DoubleUnaryOperator onReal,
      UnaryOperator<BigDecimal> onDecimal) {
    return new FunctionDef(
        doc,
        arguments -> {
          Term number = arguments.number(0);
          Span span = arguments.span(0);
          return number.map(
              number.type(),
              value -> {
                if (value instanceof BigDecimal decimal && Decimals.isExact(decimal)) {
                  return onDecimal.apply(decimal);
                }
                return value instanceof Long whole
                    ? exactly(() -> onWhole.applyAsLong(whole), doc.name(), whole, span)
                    : wholeIfExact(onReal.applyAsDouble(((Number) value).doubleValue()));
              });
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
                    value -> finiteOrNull(function.applyAsDouble(((Number) value).doubleValue()))));
  }

  /** Exact for powers of two, which are where sizes are bucketed. */
  private static double log2(double number) {
    int exponent = Math.getExponent(number);
    return exponent + Math.log(Math.scalb(number, -exponent)) / Math.log(2);
  }

  private static Term round(Arguments arguments) {
    Term number = arguments.number(0);
    Term digits = arguments.has(1) ? arguments.number(1) : Term.constant(Type.NUMBER, 0L);
    return ofTwo(
        number.type(), number, digits, (value, scale) -> round(value, scale, arguments.span(0)));
  }

  private static Object round(Number number, Number digits, Span span) {
    if (!Decimals.isExact(number) || (number instanceof Long && digits.longValue() >= 0)) {
      return number;
    }
    int scale = (int) Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, digits.longValue()));
    BigDecimal rounded = new BigDecimal(number.toString()).setScale(scale, RoundingMode.HALF_UP);
    if (number instanceof BigDecimal) {
      return Decimals.written(rounded);
    }
    return number instanceof Long whole
        ? exactly(rounded::longValueExact, "round", whole, span)
        : wholeIfExact(rounded.doubleValue());
  }

  private static @Nullable Object power(Number base, Number exponent, Span span) {
    if (base instanceof Long whole && exponent instanceof Long times && times >= 0) {
      // Only 0, 1 and -1 have higher powers that fit, and for them the parity is all that counts.
      int capped = (int) Math.min(times, Long.SIZE + times % 2);
      return exactly(
          () -> BigInteger.valueOf(whole).pow(capped).longValueExact(), "pow", whole, span);
    }
    return finiteOrNull(Math.pow(base.doubleValue(), exponent.doubleValue()));
  }

  private static String hex(Number number, Span span) {
    if (ValueOrder.compare(number.longValue(), number) != 0) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT, span, "hex() needs a whole number that fits in 64 bits");
    }
    return "0x" + Long.toHexString(number.longValue());
  }

  private static Object exactly(LongSupplier result, String function, long operand, Span span) {
    try {
      return result.getAsLong();
    } catch (ArithmeticException e) {
      throw Arithmetic.overflow("this " + function + "() of " + operand, span);
    }
  }

  private static @Nullable Object finiteOrNull(double number) {
    return Double.isFinite(number) ? wholeIfExact(number) : null;
  }

  private static Term ofTwo(
      Type type, Term first, Term second, BiFunction<Number, Number, @Nullable Object> function) {
    return Term.call(
        type,
        List.of(first, second),
        given ->
            given[0] instanceof Number a && given[1] instanceof Number b
                ? function.apply(a, b)
                : null);
  }
}
