package dev.heapql.query.exec.terms;

import dev.heapql.ErrorCode;
import dev.heapql.graph.NodeSet;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PerCorrelation;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Correlation;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.ObjectSets;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.QueryError;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a subquery for each row, and makes a value of what it gives. */
final class SubqueryEvaluator implements Evaluator {
  private final Term.Subquery subquery;
  private final Context context;
  private final Demand demand;
  private final PhysicalOperator operator;
  private final PerCorrelation<Optional<Object>> results;

  /** Whether a run takes less than finding its result among those that are memoized. */
  private final boolean isOneLookup;

  SubqueryEvaluator(Term.Subquery subquery, Run run) {
    this.subquery = subquery;
    this.context = run.context();
    this.demand =
        switch (subquery.use()) {
          case ONE_VALUE, EMPTY -> Demand.FEW;
          case STREAM -> Demand.STREAM;
          case LIST, OBJECT_SET -> Demand.ALL;
        };
    this.isOneLookup = isOneLookup(subquery.plan(), subquery.use());
    this.operator = run.compileSubplan(subquery.plan(), demand);
    this.results =
        new PerCorrelation<>(
            Correlation.of(subquery.plan()),
            run,
            frame -> Optional.ofNullable(collect(frame)),
            SubqueryEvaluator::rowsIn);
  }

  @Override
  public Vector evaluate(Batch batch, Frame frame) {
    if (subquery.use() == Term.Subquery.Use.STREAM) {
      return Vector.generate(batch.size(), row -> stream(frame.inner(batch, row)));
    }
    if (results.isUncorrelated()) {
      return new ConstantVector(results.get(frame).orElse(null), batch.size());
    }
    if (isOneLookup) {
      return Vector.generate(batch.size(), row -> collect(frame.inner(batch, row)));
    }
    PerCorrelation.ByRow<Optional<Object>> resultOfRow = results.forRows(batch, frame);
    return Vector.generate(batch.size(), row -> resultOfRow.get(row, frame.arena()).orElse(null));
  }

  private @Nullable Object collect(Frame frame) {
    try (Arena arena = frame.arena().child()) {
      Morsel batches =
          isOneLookup ? operator.open(frame.in(arena)).sequential() : open(frame.in(arena));
      return switch (subquery.use()) {
        case ONE_VALUE -> onlyValue(valuesOf(batches));
        case EMPTY -> batches.next() == null;
        case OBJECT_SET -> objectsOf(batches);
        case LIST, STREAM -> Rows.keep(() -> valuesOf(batches));
      };
    }
  }

  /** Its state goes after its last row, or else with that of the plan that reads it. */
  private Iterable<Object> stream(Frame frame) {
    return () -> {
      Arena arena = frame.arena().child();
      Morsel batches = open(frame.in(arena));
      return valuesOf(
          () -> {
            Batch batch = batches.next();
            if (batch == null) {
              arena.close();
            }
            return batch;
          });
    };
  }

  private Morsel open(Frame frame) {
    return Waves.batches(operator.open(frame), demand, frame, context);
  }

  private @Nullable Object onlyValue(Iterator<Object> values) {
    Object first = values.hasNext() ? values.next() : null;
    if (values.hasNext()) {
      throw new QueryError(
          ErrorCode.TOO_MANY_ROWS,
          subquery.span(),
          "one value is needed here, and this gives several rows",
          "Use 'in', an aggregate, or 'limit 1'.");
    }
    return first;
  }

  private NodeSet objectsOf(Morsel batches) {
    NodeSet objects = new NodeSet(context.objects().count());
    for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
      ObjectSets.addAll(batch.column(subquery.column()), objects, subquery.span());
    }
    return objects;
  }

  private Iterator<Object> valuesOf(Morsel batches) {
    return new Cursor<>() {
      private Vector values = new ConstantVector(null, 0);
      private int next;

      @Override
      protected boolean advance() {
        if (next == values.size()) {
          Batch batch = batches.next();
          if (batch == null) {
            return false;
          }
          values = batch.column(subquery.column());
          next = 0;
        }
        return emit(values.get(next++));
      }
    };
  }

  /** It looks one object up, or asks a table that is built once whether it has a key. */
  private static boolean isOneLookup(Plan plan, Term.Subquery.Use use) {
    if (plan.terms().stream().anyMatch(Terms::isExpensive)) {
      return false;
    }
    if (plan instanceof Plan.Project project) {
      return isOneLookup(project.input(), use);
    }
    return plan instanceof Plan.Join join
        && join.left() instanceof Plan.OneRow
        && (join.method() instanceof JoinMethod.Lookup
            || (use == Term.Subquery.Use.EMPTY
                && join.conditions().isEmpty()
                && FreeSymbols.of(join.right()).isEmpty()));
  }

  private static int rowsIn(Optional<Object> result) {
    Object value = result.orElse(null);
    if (value instanceof NodeSet set) {
      return set.size();
    }
    return value instanceof List<?> list ? list.size() : 1;
  }
}
