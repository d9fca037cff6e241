package dev.heapql.query.exec.join;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PerCorrelation;
import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.PlanCompiler;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.ir.Correlation;
import dev.heapql.query.ir.JoinKey;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the right side, and matches a left row with all of it, or with what has its keys. */
final class TableMatcher implements Matcher {
  private final PhysicalOperator right;
  private final List<Symbol> stored;
  private final JoinKeyColumns probeKeys;
  private final JoinKeyColumns buildKeys;
  private final Context context;

  /** If the join runs again and again, its tables. */
  private final @Nullable PerCorrelation<JoinTable> reused;

  TableMatcher(Plan.Join join, List<Symbol> stored, PlanCompiler compiler) {
    Run run = compiler.run();
    List<JoinKey> keys = join.method() instanceof JoinMethod.Hash hash ? hash.keys() : List.of();
    this.right = run.compileSubplan(join.right(), Demand.ALL);
    this.stored = stored;
    this.probeKeys = new JoinKeyColumns(keys, JoinKey::probe, run);
    this.buildKeys = new JoinKeyColumns(keys, JoinKey::build, run);
    this.context = run.context();
    this.reused =
        !compiler.isRepeated()
            ? null
            : new PerCorrelation<>(
                Correlation.of(join.right(), keys.stream().map(JoinKey::build).toList()),
                run,
                this::build,
                JoinTable::size);
  }

  /** The table is built when the first left row comes, which may be never. */
  @Override
  public OfRun start(Frame frame) {
    Lazy<JoinTable> lazy = new Lazy<>(() -> reused == null ? build(frame) : reused.get(frame));
    return left -> {
      JoinTable table = lazy.get();
      return probeKeys.isEmpty() || table.size() == 0
          ? table.matchAll(left.size())
          : table.match(probeKeys.of(left, frame, table.keys()));
    };
  }

  private JoinTable build(Frame frame) {
    JoinTable table = new JoinTable(stored, frame.arena());
    try (Arena arena = frame.arena().child()) {
      new Waves<>(
              right.open(frame.in(arena)),
              Demand.ALL,
              frame,
              context,
              batch -> partOf(batch, frame, table),
              JoinTable.Part::weight)
          .forEach(table::add);
    }
    return table;
  }

  private JoinTable.Part partOf(Batch batch, Frame frame, JoinTable table) {
    List<JoinKeyColumns.Entries> entries = new ArrayList<>();
    if (!buildKeys.isEmpty()) {
      buildKeys.of(batch, frame, table.keys()).forEachRemaining(entries::add);
    }
    return new JoinTable.Part(batch.only(stored).materialized(), entries);
  }
}
