package dev.heapql.query.exec.terms;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Evaluates each operand of {@code and}, {@code or}, {@code case} or {@code coalesce} on the rows
 * that are left.
 */
final class ConditionalEvaluator implements Evaluator {
  private final Term.Conditional.Form form;
  private final List<Operand> operands;
  private final Values values;

  /** An operand, and the columns that must be gathered for it. */
  private record Operand(Evaluator evaluator, Set<Symbol> reads) {
    Vector evaluate(Batch batch, int[] rows, Frame frame) {
      return evaluator.evaluate(
          rows.length == batch.size() ? batch : batch.only(reads).gather(rows), frame);
    }
  }

  ConditionalEvaluator(Term.Conditional term, TermCompiler compiler, Values values) {
    this.form = term.form();
    this.operands =
        term.operands().stream()
            .map(operand -> new Operand(compiler.compile(operand), FreeSymbols.of(operand)))
            .toList();
    this.values = values;
  }

  @Override
  public Vector evaluate(Batch batch, Frame frame) {
    return switch (form) {
      case AND -> logic(/* decisive= */ false, batch, frame);
      case OR -> logic(/* decisive= */ true, batch, frame);
      case CASE -> choice(batch, frame);
      case COALESCE -> firstPresent(batch, frame);
    };
  }

  private Vector logic(boolean decisive, Batch batch, Frame frame) {
    int[] undecided = RowNumbers.range(0, batch.size());
    for (int i = 0; i < operands.size() && undecided.length > 0; i++) {
      BooleanVector truth = values.truthOf(operands.get(i).evaluate(batch, undecided, frame));
      undecided = RowNumbers.pick(undecided, truth.rowsThatAre(!decisive));
    }
    boolean[] result = new boolean[batch.size()];
    Arrays.fill(result, decisive);
    for (int row : undecided) {
      result[row] = !decisive;
    }
    return new BooleanVector(result);
  }

  private Vector choice(Batch batch, Frame frame) {
    Parts result = new Parts(batch.size());
    int[] undecided = RowNumbers.range(0, batch.size());
    int otherwise = operands.size() - 1;
    for (int i = 0; i < otherwise && undecided.length > 0; i += 2) {
      BooleanVector truth = values.truthOf(operands.get(i).evaluate(batch, undecided, frame));
      int[] chosen = RowNumbers.pick(undecided, truth.rowsThatAre(true));
      if (chosen.length > 0) {
        result.set(chosen, operands.get(i + 1).evaluate(batch, chosen, frame));
      }
      undecided = RowNumbers.pick(undecided, truth.rowsThatAre(false));
    }
    if (undecided.length > 0) {
      result.set(undecided, operands.get(otherwise).evaluate(batch, undecided, frame));
    }
    return result.merged();
  }

  private Vector firstPresent(Batch batch, Frame frame) {
    Parts result = new Parts(batch.size());
    int[] undecided = RowNumbers.range(0, batch.size());
    for (int i = 0; i < operands.size() && undecided.length > 0; i++) {
      Vector found = operands.get(i).evaluate(batch, undecided, frame);
      result.set(undecided, found);
      undecided = RowNumbers.pick(undecided, RowNumbers.where(undecided.length, found::isNull));
    }
    return result.merged();
  }

  /** For each row, the vector that has its value, and where. */
  private static final class Parts {
    private final Vector[] vectors;
    private final int[] places;

    Parts(int size) {
      this.vectors = new Vector[size];
      this.places = new int[size];
    }

    void set(int[] rows, Vector values) {
      for (int i = 0; i < rows.length; i++) {
        vectors[rows[i]] = values;
        places[rows[i]] = i;
      }
    }

    Vector merged() {
      return Vector.compute(places.length, row -> vectors[row].get(places[row]));
    }
  }
}
