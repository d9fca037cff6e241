package dev.heapql.query.optimize;

import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A group's key that stands for a dictionary-encoded value. The codes pass for objects, and so are
 * not hashed. They are only ever keys, and never read as objects.
 */
final class KeyCodes implements ScalarFunction {
  private final Function<Vector, int[]> codes;

  private KeyCodes(Function<Vector, int[]> codes) {
    this.codes = codes;
  }

  static Term of(String name, Term operand, Function<Vector, int[]> codes) {
    return Term.function(Type.OBJECT, name, List.of(operand), new KeyCodes(codes));
  }

  @Override
  public Object apply(@Nullable Object[] operands) {
    throw new UnsupportedOperationException("only a batch has codes");
  }

  @Override
  public Vector apply(List<Vector> operands, int rows) {
    return CodedVector.ofObjects(codes.apply(operands.get(0)));
  }
}
