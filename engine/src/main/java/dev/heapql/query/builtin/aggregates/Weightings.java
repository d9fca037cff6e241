package dev.heapql.query.builtin.aggregates;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@link Aggregation.Weighting} of the aggregates that have one. */
final class Weightings {
  private Weightings() {}

  /** To count rows is to add up their weights. */
  static Optional<Aggregation> ofCount(Aggregation count, Term weight) {
    boolean countsRows = count.input().constantValue() != null;
    return countsRows ? Optional.of(sumOf(weight, count)) : Optional.empty();
  }

  /** Only for shallow sizes, whose products can be neither rounded nor too large. */
  static Optional<Aggregation> ofSum(Aggregation sum, Term weight) {
    Term input = sum.input();
    return input instanceof Term.Member member && member.reader().builtIn().equals("shallow")
        ? Optional.of(sumOf(Term.infix(input.type(), input, "*", weight, new Product()), sum))
        : Optional.empty();
  }

  static Optional<Aggregation> ofExtreme(Aggregation extreme, Term weight) {
    return Optional.of(extreme);
  }

  private static Aggregation sumOf(Term input, Aggregation replaced) {
    return new Aggregation(
        input, replaced.result(), arena -> new SumAggregator(/* mean= */ false, arena));
  }

  private static final class Product implements ScalarFunction {
    @Override
    public Object apply(@Nullable Object[] factors) {
      return (Long) requireNonNull(factors[0]) * (Long) requireNonNull(factors[1]);
    }

    @Override
    public Vector apply(List<Vector> factors, int rows) {
      long[] sizes = LongVector.valuesWithoutNulls(factors.get(0));
      long[] weights = LongVector.valuesWithoutNulls(factors.get(1));
      if (sizes == null || weights == null) {
        return ScalarFunction.super.apply(factors, rows);
      }
      long[] products = new long[rows];
      for (int row = 0; row < rows; row++) {
        products[row] = sizes[row] * weights[row];
      }
      return new LongVector(products);
    }
  }
}
