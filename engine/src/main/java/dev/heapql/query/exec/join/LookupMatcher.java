package dev.heapql.query.exec.join;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Matches each left row with the object that it refers to, if a scan would have given that. */
final class LookupMatcher implements Matcher {
  private final Evaluator object;
  private final Plan.Instances scan;
  private final Context context;

  LookupMatcher(JoinMethod.Lookup lookup, Plan.Instances scan, Run run) {
    this.object = run.terms().compile(lookup.object());
    this.scan = scan;
    this.context = run.context();
  }

  @Override
  public OfRun start(Frame frame) {
    return left -> {
      Iterator<Pairs> only = pairsOf(object.evaluate(left, frame)).stream().iterator();
      return most -> only.hasNext() ? only.next() : null;
    };
  }

  private Optional<Pairs> pairsOf(Vector objects) {
    int[] ids = requireNonNull(CodedVector.idsOf(objects));
    int[] rows = RowNumbers.where(ids.length, isScanned(ids));
    Batch right = Batch.of(scan.object(), CodedVector.ofObjects(RowNumbers.pick(ids, rows)));
    return rows.length == 0 ? Optional.empty() : Optional.of(new Pairs(rows, right));
  }

  private IntPredicate isScanned(int[] ids) {
    HeapObjects objects = context.objects();
    ClassSet classes = scan.classes();
    boolean isEveryClass = classes.list().size() == context.snapshot().classes().count();
    IntPredicate isVisible = context.visible();
    return row -> {
      int id = ids[row];
      return id != HeapObjects.NONE
          && (isEveryClass || classes.contains(objects.classIndex(id)))
          && (isVisible.test(id) || context.visibility().isShown(id));
    };
  }
}
