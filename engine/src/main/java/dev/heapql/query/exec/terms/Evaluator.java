package dev.heapql.query.exec.terms;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** A compiled term. Any number of threads may use it at once. */
public interface Evaluator {
  /** The value for each row of a batch, which is never empty. */
  Vector evaluate(Batch batch, Frame frame);

  static List<Vector> evaluateAll(List<Evaluator> evaluators, Batch batch, Frame frame) {
    List<Vector> values = new ArrayList<>(evaluators.size());
    for (Evaluator evaluator : evaluators) {
      values.add(evaluator.evaluate(batch, frame));
    }
    return values;
  }
}
