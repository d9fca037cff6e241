package dev.heapql.query.ir;

import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What a {@link Term.Call} computes. Any number of threads may use it at once. */
public interface ScalarFunction {
  /** The value for one row. The array may be reused once this returns. */
  @Nullable Object apply(@Nullable Object[] arguments);

  /** The values for a batch. A function overrides this where it has a kernel. */
  default Vector apply(List<Vector> arguments, int rows) {
    IntFunction<@Nullable Object> valueOfRow =
        row -> {
          @Nullable Object[] values = new Object[arguments.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = arguments.get(i).get(row);
          }
          return apply(values);
        };
    return isVolatile() ? Vector.generate(rows, valueOfRow) : Vector.compute(rows, valueOfRow);
  }

  /** Whether it must be called each time that it is reached, and not once for equal arguments. */
  default boolean isVolatile() {
    return false;
  }

  /** Whether a row may make it raise an error, or a doubt that other rows like it would not. */
  default boolean mayFail() {
    return true;
  }

  /** A function of one value, which gives null for null. */
  class Unary implements ScalarFunction {
    private final Function<Object, @Nullable Object> function;

    public Unary(Function<Object, @Nullable Object> function) {
      this.function = function;
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] arguments) {
      Object value = arguments[0];
      return value == null ? null : function.apply(value);
    }

    @Override
    public Vector apply(List<Vector> arguments, int rows) {
      return arguments.get(0).map(function);
    }
  }

  /** A check or conversion that leaves whole numbers as they are, and so need not look at them. */
  final class KeepingWholeNumbers extends Unary {
    public KeepingWholeNumbers(Function<Object, @Nullable Object> function) {
      super(function);
    }

    @Override
    public Vector apply(List<Vector> arguments, int rows) {
      return arguments.get(0) instanceof LongVector numbers
          ? numbers
          : super.apply(arguments, rows);
    }
  }

  /** A function that does more than compute a value. */
  interface Volatile extends ScalarFunction {
    @Override
    default boolean isVolatile() {
      return true;
    }
  }
}
