package dev.heapql.query.exec;

import dev.heapql.model.Snapshot;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Pace;
import dev.heapql.query.exec.flow.Step;
import dev.heapql.query.exec.group.AggregateOperator;
import dev.heapql.query.exec.group.DistinctOperator;
import dev.heapql.query.exec.join.JoinOperator;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.exec.scan.ReferencesOperator;
import dev.heapql.query.exec.scan.ScanOperator;
import dev.heapql.query.exec.scan.ShapeCounter;
import dev.heapql.query.exec.sort.SortOperator;
import dev.heapql.query.exec.sort.WindowOperator;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Values;
import java.util.List;
import java.util.function.BiFunction;

/** Turns plans into operators. */
public final class PlanCompiler {
  private final Run run;
  private final boolean isRepeated;

  /** Makes one for a plan that {@code isRepeated} if it runs once for each row of another. */
  PlanCompiler(Run run, boolean isRepeated) {
    this.run = run;
    this.isRepeated = isRepeated;
  }

  public Run run() {
    return run;
  }

  public boolean isRepeated() {
    return isRepeated;
  }

  public PhysicalOperator compile(Plan plan, Demand demand) {
    PhysicalOperator operator = plan.accept(new OperatorFor(demand));
    return run.meterOf(plan).map(meter -> meter.measure(operator)).orElse(operator);
  }

  /** Adds a step for each condition, which so sees only the rows that met those before it. */
  public PhysicalOperator filter(PhysicalOperator input, List<Term> conditions, Demand demand) {
    PhysicalOperator filtered = input;
    for (Term condition : conditions) {
      Evaluator test = run.terms().compile(condition);
      Values values = run.context().values();
      filtered =
          step(
              filtered,
              List.of(condition),
              demand,
              (batch, frame) -> batch.where(values.truthOf(test.evaluate(batch, frame))));
    }
    return filtered;
  }

  private PhysicalOperator project(Plan.Project project, Demand demand) {
    List<Symbol> symbols = project.outputs();
    List<Evaluator> values = run.terms().compile(project.terms());
    return step(
        compile(project.input(), demand),
        project.terms(),
        demand,
        (batch, frame) ->
            new Batch(symbols, Evaluator.evaluateAll(values, batch, frame), batch.size()));
  }

  private PhysicalOperator step(
      PhysicalOperator input,
      List<Term> terms,
      Demand demand,
      BiFunction<Batch, Frame, Batch> step) {
    Pace pace = Pace.of(demand, terms, run.context());
    return frame -> Step.apply(input.open(frame), pace, demand, batch -> step.apply(batch, frame));
  }

  private final class OperatorFor implements Plan.Visitor<PhysicalOperator> {
    private final Demand demand;

    OperatorFor(Demand demand) {
      this.demand = demand;
    }

    @Override
    public PhysicalOperator oneRow(Plan.OneRow plan) {
      return frame -> Morsels.of(Morsel.of(List.of(Batch.ONE_ROW)));
    }

    @Override
    public PhysicalOperator instances(Plan.Instances plan) {
      return frame -> ObjectScan.ofShown(run.context(), plan.classes()).morsels(plan.object());
    }

    @Override
    public PhysicalOperator shapeCounts(Plan.ShapeCounts plan) {
      Snapshot snapshot = run.context().snapshot();
      PhysicalOperator input = compile(plan.input(), Demand.ALL);
      return frame ->
          input.open(frame).map(morsel -> () -> ShapeCounter.countNext(plan, morsel, snapshot));
    }

    @Override
    public PhysicalOperator references(Plan.References plan) {
      return new ReferencesOperator(plan, run);
    }

    @Override
    public PhysicalOperator scan(Plan.Scan plan) {
      return new ScanOperator(plan, demand, run);
    }

    @Override
    public PhysicalOperator filter(Plan.Filter plan) {
      return PlanCompiler.this.filter(compile(plan.input(), demand), plan.conditions(), demand);
    }

    @Override
    public PhysicalOperator project(Plan.Project plan) {
      return PlanCompiler.this.project(plan, demand);
    }

    @Override
    public PhysicalOperator join(Plan.Join plan) {
      return JoinOperator.of(plan, demand, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator aggregate(Plan.Aggregate plan) {
      return new AggregateOperator(plan, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator distinct(Plan.Distinct plan) {
      return new DistinctOperator(plan, demand, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator sort(Plan.Sort plan) {
      return new SortOperator(plan, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator window(Plan.Window plan) {
      return new WindowOperator(plan, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator limit(Plan.Limit plan) {
      return new LimitOperator(plan, demand, PlanCompiler.this);
    }

    @Override
    public PhysicalOperator concat(Plan.Concat plan) {
      return new ConcatOperator(plan.parts().stream().map(part -> compile(part, demand)).toList());
    }

    @Override
    public PhysicalOperator memoize(Plan.Memoize plan) {
      return new MemoizeOperator(plan, run);
    }
  }
}
