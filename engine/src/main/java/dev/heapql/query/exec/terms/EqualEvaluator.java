package dev.heapql.query.exec.terms;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.ir.KeyFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Equality;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.Objects;

/** Compares the keys of two sides. Null equals null. */
final class EqualEvaluator implements Evaluator {
  private final Evaluator leftKey;
  private final Evaluator rightKey;

  EqualEvaluator(Term.Equal equal, TermCompiler compiler) {
    this.leftKey =
        keyAgainst(equal.left(), equal.equality().left(), equal.right(), equal, compiler);
    this.rightKey =
        keyAgainst(equal.right(), equal.equality().right(), equal.left(), equal, compiler);
  }

  /** Against a constant text, most Strings need not be decoded. */
  private static Evaluator keyAgainst(
      Term operand, Equality.Side side, Term other, Term.Equal equal, TermCompiler compiler) {
    if (other.constantValue() instanceof String text && operand.type().mayBeObject()) {
      Evaluator values = compiler.compile(operand);
      return (batch, frame) -> side.keysAgainst(values.evaluate(batch, frame), text);
    }
    return compiler.compile(KeyFunction.of(operand, side, equal.byIdentity()));
  }

  @Override
  public Vector evaluate(Batch batch, Frame frame) {
    Vector left = leftKey.evaluate(batch, frame);
    Vector right = rightKey.evaluate(batch, frame);
    boolean[] equal = new boolean[batch.size()];
    if (!comparePrimitives(left, right, equal) && !comparePrimitives(right, left, equal)) {
      for (int row = 0; row < equal.length; row++) {
        equal[row] = Objects.equals(left.get(row), right.get(row));
      }
    }
    return new BooleanVector(equal);
  }

  /** Tells whether there is a kernel for these representations. */
  private static boolean comparePrimitives(Vector one, Vector other, boolean[] equal) {
    int[] ids = CodedVector.idsIn(one);
    int[] otherIds = ids == null ? null : CodedVector.idsOf(other);
    if (ids != null && otherIds != null) {
      for (int row = 0; row < equal.length; row++) {
        equal[row] = ids[row] == otherIds[row];
      }
      return true;
    }
    long[] numbers = one instanceof LongVector ? LongVector.valuesWithoutNulls(one) : null;
    long[] otherNumbers = numbers == null ? null : LongVector.valuesWithoutNulls(other);
    if (numbers != null && otherNumbers != null) {
      for (int row = 0; row < equal.length; row++) {
        equal[row] = numbers[row] == otherNumbers[row];
      }
      return true;
    }
    return false;
  }
}
