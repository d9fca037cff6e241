package dev.heapql.query.exec;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Values;
import java.util.List;
import java.util.function.BiFunction;

/** Turns plans into operators. */
final class PlanCompiler {
  private final Run run;
  private final boolean isRepeated;

  /** Makes one for a plan that {@code isRepeated} if it runs once for each row of another. */
  PlanCompiler(Run run, boolean isRepeated) {
    this.run = run;
    this.isRepeated = isRepeated;
  }

  Run run() {
    return run;
  }

  boolean isRepeated() {
    return isRepeated;
  }

  PhysicalOperator compile(Plan plan, Demand demand) {
    PhysicalOperator operator = operatorOf(plan, demand);
    return run.meterOf(plan).map(meter -> meter.measure(operator)).orElse(operator);
  }

  /** Adds a step for each condition, which so sees only the rows that met those before it. */
  PhysicalOperator filter(PhysicalOperator input, List<Term> conditions, Demand demand) {
    PhysicalOperator filtered = input;
    for (Term condition : conditions) {
      Evaluator test = run.terms().compile(condition);
      Values values = run.context().values();
      filtered =
          step(
              filtered,
              List.of(condition),
              demand,
              (batch, frame) ->
                  batch.select(values.truthOf(test.evaluate(batch, frame)).rowsThatAre(true)));
    }
    return filtered;
  }

  private PhysicalOperator operatorOf(Plan plan, Demand demand) {
    if (plan instanceof Plan.OneRow) {
      return frame -> Morsels.of(Morsel.of(List.of(Batch.ONE_ROW)));
    }
    if (plan instanceof Plan.Instances instances) {
      return new InstancesOperator(instances, run.context());
    }
    if (plan instanceof Plan.References references) {
      return new ReferencesOperator(references, run);
    }
    if (plan instanceof Plan.Scan scan) {
      return new ScanOperator(scan, demand, run);
    }
    if (plan instanceof Plan.Filter filter) {
      return filter(compile(filter.input(), demand), filter.conditions(), demand);
    }
    if (plan instanceof Plan.Project project) {
      return project(project, demand);
    }
    if (plan instanceof Plan.Join join) {
      return JoinOperator.of(join, demand, this);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return new AggregateOperator(aggregate, this);
    }
    if (plan instanceof Plan.Distinct distinct) {
      return new DistinctOperator(distinct, demand, this);
    }
    if (plan instanceof Plan.Sort sort) {
      return new SortOperator(sort, this);
    }
    if (plan instanceof Plan.Window window) {
      return new WindowOperator(window, this);
    }
    if (plan instanceof Plan.Limit limit) {
      return new LimitOperator(limit, demand, this);
    }
    if (plan instanceof Plan.Concat concat) {
      return new ConcatOperator(
          concat.parts().stream().map(part -> compile(part, demand)).toList());
    }
    return new MemoizeOperator((Plan.Memoize) plan, run);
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
}
