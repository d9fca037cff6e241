package dev.heapql.query.bind.operators;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.model.values.Composite;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Arithmetic;
import dev.heapql.query.types.LikelyKind;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.QueryError;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Binds {@code +} and {@code -} where a side is, or may turn out to be, a time. */
final class TimeArithmetic {
  /** A plain number beyond this is a time in milliseconds since 1970, and no duration. */
  private static final long LONGEST_WITHOUT_UNIT = TimeUnit.DAYS.toMillis(20 * 365);

  private final Context context;
  private final Expr.Binary node;
  private final boolean adds;

  TimeArithmetic(Context context, Expr.Binary node) {
    this.context = context;
    this.node = node;
    this.adds = node.operator() == Operator.ADD;
  }

  /**
   * To Java, {@code 30d} is a double. Beside a time or a duration, it can only be meant as days.
   */
  static Term inDaysBeside(Term other, Term term, Expr written, Context context) {
    if (!(term.constantValue() instanceof Double days
        && written.span().text().matches("(?i).*\\dd"))) {
      return term;
    }
    Type.Kind kind = LikelyKind.of(other.type(), context);
    boolean mayBeTime = kind == Type.Kind.ANY && other instanceof Term.Call;
    return kind == Type.Kind.TIME || kind == Type.Kind.MILLISECONDS || mayBeTime
        ? Term.constant(
            Type.MILLISECONDS, NumberFunctions.wholeIfExact(days * TimeUnit.DAYS.toMillis(1)))
        : term;
  }

  /** Nothing if both sides can only be numbers. */
  Optional<Term> bind(Term left, Term given) {
    Term right = inDaysBeside(left, given, node.right(), context);
    Type.Kind first = LikelyKind.of(left.type(), context);
    Type.Kind second = LikelyKind.of(right.type(), context);
    if (first == Type.Kind.TIME && second == Type.Kind.NUMBER && right.isConstant()) {
      throw error("a number needs a unit to move a time", "Write 500ms, 30s, 5min, 2h or 7days.");
    }
    Type result = resultOf(first, second);
    if (result == null) {
      return Optional.empty();
    }
    boolean hasUnit = first == Type.Kind.MILLISECONDS || second == Type.Kind.MILLISECONDS;
    ScalarFunction function =
        new ScalarFunction() {
          @Override
          public @Nullable Object apply(@Nullable Object[] operands) {
            Values values = context.values();
            return fitting(
                result, compute(values.plain(operands[0]), values.plain(operands[1]), hasUnit));
          }

          @Override
          public Vector apply(List<Vector> operands, int rows) {
            Vector whole =
                Arithmetic.applyIfPlain(node.operator(), operands.get(0), operands.get(1));
            return whole != null ? whole : ScalarFunction.super.apply(operands, rows);
          }
        };
    return Optional.of(Term.infix(result, left, node.operator().symbol(), right, function));
  }

  /** Applies the operator to plain values. */
  @Nullable Object compute(@Nullable Object a, @Nullable Object b, boolean hasUnit) {
    if (a == null || b == null) {
      return null;
    }
    if (a instanceof Number && b instanceof Number) {
      return Arithmetic.apply(node.operator(), a, b, node.span());
    }
    try {
      Object result;
      if (Times.isTime(a) && Times.isTime(b)) {
        result = adds ? null : Times.between(b, a, context);
      } else {
        result = adds && Times.isTime(b) ? moved(b, a, hasUnit) : moved(a, b, hasUnit);
      }
      if (result == null) {
        throw mismatch(a, b);
      }
      return result;
    } catch (DateTimeException | ArithmeticException e) {
      throw new QueryError(ErrorCode.ARITHMETIC_ERROR, node.span(), "this gives no valid time");
    }
  }

  private @Nullable Object moved(Object time, Object amount, boolean hasUnit) {
    if (!Times.isTime(time)) {
      return null;
    }
    if (amount instanceof Composite parts && parts.kind() == Composite.Kind.PERIOD) {
      Period period = Period.parse(parts.text());
      return Times.plus(time, adds ? period : period.negated());
    }
    if (!(amount instanceof Number millis)) {
      return null;
    }
    if (!hasUnit && Math.abs(millis.doubleValue()) > LONGEST_WITHOUT_UNIT) {
      throw error("this number is too large to be meant as a duration", Times.HOW_TO_COMPARE);
    }
    Duration duration = Times.durationOf(millis);
    return Times.plus(time, adds ? duration : duration.negated());
  }

  private @Nullable Type resultOf(Type.Kind first, Type.Kind second) {
    if (second == Type.Kind.TIME) {
      return adds ? Type.TIME : Type.MILLISECONDS;
    }
    if (first == Type.Kind.TIME) {
      return second == Type.Kind.ANY && !adds ? Type.ANY : Type.TIME;
    }
    if ((first == Type.Kind.ANY && second == Type.Kind.MILLISECONDS)
        || (first == Type.Kind.MILLISECONDS && second == Type.Kind.ANY && adds)) {
      return Type.ANY;
    }
    return first == Type.Kind.ANY && second == Type.Kind.ANY && !adds ? Type.NUMBER : null;
  }

  /** The type came from a sample, and what reads the result relies on it. */
  private @Nullable Object fitting(Type type, @Nullable Object result) {
    if (result != null && type.kind().isNumeric() && !(result instanceof Number)) {
      throw error(
          "this gives a time where a number was expected", "Put to_time(…) around the time.");
    }
    return result;
  }

  private QueryError mismatch(Object a, Object b) {
    Values values = context.values();
    String problem =
        adds
            ? "cannot add %s to %s".formatted(values.describeType(b), values.describeType(a))
            : "cannot subtract %s from %s"
                .formatted(values.describeType(b), values.describeType(a));
    boolean hasTime = Times.isTime(a) || Times.isTime(b);
    return error(problem, hasTime ? "to_time(x) reads a text, or milliseconds since 1970." : "");
  }

  private QueryError error(String problem, String hint) {
    return new QueryError(ErrorCode.TYPE_MISMATCH, node.span(), problem, hint);
  }
}
