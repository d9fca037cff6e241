package dev.heapql.query.ir;

import dev.heapql.query.types.Equality;
import dev.heapql.query.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the keys of one side of an equality: values whose {@code equals} is {@code =}. */
public record KeyFunction(Equality.Side side, boolean byIdentity) implements ScalarFunction {
  public static Term of(Term operand, Equality.Side side, boolean byIdentity) {
    return operand.converted(operand.type(), new KeyFunction(side, byIdentity));
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] arguments) {
    return side.keyOrNull(arguments[0], byIdentity);
  }

  @Override
  public Vector apply(List<Vector> arguments, int rows) {
    return side.keys(arguments.get(0), byIdentity);
  }
}
