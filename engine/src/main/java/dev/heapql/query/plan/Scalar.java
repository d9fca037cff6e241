package dev.heapql.query.plan;

import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bound expression that gives one value.
 *
 * @param isConstant whether it can be evaluated at once, and cheaply
 */
public record Scalar(Type type, Slots uses, boolean isConstant, Eval eval) implements Bound {
  /** Computes the value. Any number of threads may do so at once. */
  public interface Eval {
    @Nullable Object in(Frame frame);
  }

  public static Scalar of(Type type, Slots uses, Eval eval) {
    return new Scalar(type, uses, false, eval);
  }

  public static Scalar constant(Type type, @Nullable Object value) {
    return new Scalar(type, Slots.NONE, true, frame -> value);
  }

  /** Null, which raises a doubt each time that it is evaluated. */
  public static Scalar doubting(Context context, Doubt doubt) {
    return of(
        Type.ANY,
        Slots.NONE,
        frame -> {
          context.doubt(doubt);
          return null;
        });
  }

  /** One that is computed from others, and is a constant if they all are. */
  public static Scalar from(Type type, List<Scalar> operands, Eval eval) {
    Slots uses = Slots.NONE;
    boolean constant = true;
    for (Scalar operand : operands) {
      uses = uses.plus(operand.uses());
      constant &= operand.isConstant();
    }
    return constant ? constant(type, eval.in(Frame.EMPTY)) : of(type, uses, eval);
  }

  /** Applies a function to the value, unless that is null. */
  public Scalar map(Type result, Function<Object, @Nullable Object> function) {
    return of(
        result,
        uses,
        frame -> {
          Object value = eval.in(frame);
          return value == null ? null : function.apply(value);
        });
  }

  public Scalar withType(Type other) {
    return new Scalar(other, uses, isConstant, eval);
  }

  /** The same value, computed only once if it depends on no row. */
  public Scalar once() {
    if (!uses.isEmpty() || isConstant) {
      return this;
    }
    Lazy<Optional<Object>> value = new Lazy<>(() -> Optional.ofNullable(eval.in(Frame.EMPTY)));
    return of(type, uses, frame -> value.get().orElse(null));
  }

  public @Nullable Object in(Frame frame) {
    return eval.in(frame);
  }

  /** The value if this is a constant, else null. */
  public @Nullable Object constantValue() {
    return isConstant ? eval.in(Frame.EMPTY) : null;
  }
}
