package dev.heapql.query.bind.operators;

import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Span;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Arithmetic;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The terms of the operators that several binders make. */
public final class Operators {
  private Operators() {}

  public static Term not(Term condition, Values values) {
    ScalarFunction negation =
        new ScalarFunction() {
          @Override
          public Object apply(@Nullable Object[] operands) {
            return !values.isTrue(operands[0]);
          }

          @Override
          public boolean mayFail() {
            return condition.type().kind() != Type.Kind.BOOLEAN;
          }

          @Override
          public Vector apply(List<Vector> operands, int rows) {
            return values.truthOf(operands.get(0)).negated();
          }
        };
    return Term.call(Type.BOOLEAN, List.of(condition), negation).named("not");
  }

  static Term isNull(Term operand) {
    ScalarFunction test =
        new ScalarFunction() {
          @Override
          public Object apply(@Nullable Object[] operands) {
            return operands[0] == null;
          }

          @Override
          public boolean mayFail() {
            return false;
          }

          @Override
          public Vector apply(List<Vector> operands, int rows) {
            boolean[] nulls = new boolean[rows];
            for (int row = 0; row < rows; row++) {
              nulls[row] = operands.get(0).isNull(row);
            }
            return new BooleanVector(nulls);
          }
        };
    return Term.suffix(operand, "is null", test);
  }

  static Term arithmetic(Type type, Term left, Operator operator, Term right, Span span) {
    ScalarFunction compute =
        new ScalarFunction() {
          @Override
          public @Nullable Object apply(@Nullable Object[] operands) {
            return Arithmetic.apply(operator, operands[0], operands[1], span);
          }

          @Override
          public Vector apply(List<Vector> operands, int rows) {
            Vector whole = Arithmetic.applyIfPlain(operator, operands.get(0), operands.get(1));
            return whole != null ? whole : ScalarFunction.super.apply(operands, rows);
          }
        };
    return Term.infix(type, left, operator.symbol(), right, compute);
  }
}
