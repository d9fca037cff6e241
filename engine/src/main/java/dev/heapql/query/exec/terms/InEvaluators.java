package dev.heapql.query.exec.terms;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.exec.PerCorrelation;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Correlation;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.Keys;
import dev.heapql.query.rows.KeySet;
import dev.heapql.query.rows.Memo;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.vector.BooleanVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code in}. Keys that are searched more than once are hashed. */
final class InEvaluators {
  private InEvaluators() {}

  static Evaluator of(Term.In in, Run run) {
    return in.keys() instanceof Term.Subquery subquery
        ? inSubquery(run.terms().compile(in.key()), subquery, run)
        : inValue(run.terms().compile(in.key()), (Term.Call) in.keys(), in.mayBeShared(), run);
  }

  private static Evaluator inSubquery(Evaluator sought, Term.Subquery subquery, Run run) {
    PhysicalOperator rows = run.compileSubplan(subquery.plan(), Demand.ALL);
    PerCorrelation<KeyTable> tables =
        new PerCorrelation<>(
            Correlation.of(subquery.plan()),
            run,
            frame -> tableOf(rows, subquery.column(), frame, run),
            KeyTable::size);
    return (batch, frame) -> {
      Vector keys = sought.evaluate(batch, frame);
      if (tables.isUncorrelated()) {
        return areIn(keys, tables.get(frame));
      }
      PerCorrelation.ByRow<KeyTable> tableOfRow = tables.forRows(batch, frame);
      return Vector.generate(
          batch.size(),
          row -> {
            try (Arena arena = frame.arena().child()) {
              return areIn(keys.gather(new int[] {row}), tableOfRow.get(row, arena)).get(0);
            }
          });
    };
  }

  private static KeyTable tableOf(PhysicalOperator rows, Symbol column, Frame frame, Run run) {
    KeyTable table = new KeyTable(frame.arena());
    try (Arena arena = frame.arena().child()) {
      new Waves<>(
              rows.open(frame.in(arena)),
              Demand.ALL,
              frame,
              run.context(),
              batch -> KeyedRows.of(List.of(batch.column(column)), table).keys(),
              Keys::weight)
          .forEach(table::add);
    }
    return table;
  }

  private static Vector areIn(Vector keys, KeyTable table) {
    int[] numbers = table.find(table.encode(List.of(keys)));
    boolean[] found = new boolean[numbers.length];
    for (int row = 0; row < found.length; row++) {
      found[row] = numbers[row] != KeyTable.ABSENT;
    }
    return new BooleanVector(found);
  }

  private static Evaluator inValue(Evaluator sought, Term.Call keysOf, boolean isShared, Run run) {
    Evaluator containers = run.terms().compile(keysOf.operands().get(0));
    Memo<KeySet> sets = new Memo<>(KeySet::size);
    Function<@Nullable Object, Iterable<?>> keysIn =
        container ->
            (Iterable<?>)
                requireNonNull(keysOf.function().apply(new @Nullable Object[] {container}));
    return (batch, frame) -> {
      Vector keys = sought.evaluate(batch, frame);
      Vector containerOfRow = containers.evaluate(batch, frame);
      return Vector.generate(
          batch.size(),
          row -> {
            Object container = containerOfRow.get(row);
            return isShared
                ? sets.get(Memo.keyOf(container), () -> KeySet.of(keysIn.apply(container)))
                    .contains(keys.get(row))
                : isAmong(keys.get(row), keysIn.apply(container));
          });
    };
  }

  private static boolean isAmong(@Nullable Object sought, Iterable<?> keys) {
    return Rows.filter(keys, key -> Objects.equals(key, sought)).iterator().hasNext();
  }
}
