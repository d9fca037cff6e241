package dev.heapql.query.optimize;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.work.Job;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Applies the rules. It reads the counts of classes, and builds no stage of the index. */
public final class Optimizer {
  private static final String PRUNING = "PruneColumns";

  private final Set<String> disabled;

  /** The rules of one phase are applied until none applies, and before those of the next. */
  private final List<List<Rule<?>>> phases;

  /** Makes one without the rules of these names. */
  public Optimizer(Context context, Set<String> disabled) {
    this.disabled = disabled;
    List<Rule<?>> pushdown =
        List.of(
            new MergeFilters(),
            new GuardKeys(),
            new PushFilterThroughProject(),
            new PushFilterThroughSort(),
            new PushFilterThroughConcat(),
            new PushFilterThroughAggregate(),
            new PushFilterThroughWindow(),
            new PushFilterIntoJoin(),
            new PushConditionsIntoJoinInputs(),
            new PushClassTestIntoInstances(context),
            new PushEndsIntoReferences(context),
            new PushLimitIntoSort());
    this.phases =
        List.of(
            with(pushdown, new AvoidCrossProduct()),
            with(pushdown, new PushKeysIntoLateralInput()),
            List.of(new ChooseBuildSide(context)),
            List.of(
                new LookUpFilteredObject(context),
                new LookUpJoinedObject(context),
                new HashEquiJoin(),
                new HashCorrelatedFilter()),
            List.of(new MemoizeUncorrelatedInput(), new MemoizeLateralSummary()),
            List.of(
                new CountShapesFirst(),
                new GroupByLabelCode(),
                new GroupByTextCode(context),
                new ReadFilteredPropertyOnce()));
  }

  /** The names by which rules are turned off. */
  public List<String> ruleNames() {
    Stream<String> rules = phases.stream().flatMap(List::stream).map(Rule::name).distinct();
    return Stream.concat(rules, Stream.of(PRUNING)).toList();
  }

  /** A plan that gives the same rows. It may lack the columns that are not wanted. */
  public Plan optimize(Plan plan, List<Symbol> wanted) {
    Plan rewritten = plan;
    for (List<Rule<?>> phase : phases) {
      List<Rule<?>> rules = phase.stream().filter(rule -> !disabled.contains(rule.name())).toList();
      rewritten = new Rewriter(rules).toFixpoint(rewritten);
    }
    if (!disabled.contains(PRUNING)) {
      rewritten = PruneColumns.keeping(rewritten, Set.copyOf(wanted));
    }
    return withSubqueriesOptimized(rewritten);
  }

  /** The same term, with its subqueries optimized. */
  public Term optimize(Term term) {
    return Terms.mapSubqueries(
        term, subquery -> subquery.withPlan(optimize(subquery.plan(), List.of(subquery.column()))));
  }

  private static List<Rule<?>> with(List<Rule<?>> rules, Rule<?> last) {
    return Stream.concat(rules.stream(), Stream.of(last)).toList();
  }

  private Plan withSubqueriesOptimized(Plan plan) {
    return plan.map(this::withSubqueriesOptimized, this::optimize);
  }

  /** Applies some rules from the top down, in passes, until a pass changes nothing. */
  private static final class Rewriter {
    private final List<Rule<?>> rules;
    private boolean changed;

    Rewriter(List<Rule<?>> rules) {
      this.rules = rules;
    }

    Plan toFixpoint(Plan plan) {
      Plan rewritten = plan;
      do {
        changed = false;
        rewritten = rewrite(rewritten);
      } while (changed);
      return rewritten;
    }

    private Plan rewrite(Plan plan) {
      Job.checkpoint();
      Plan rewritten = plan;
      for (Rule<?> rule : rules) {
        Optional<Plan> better = rule.applyIfMatches(rewritten);
        changed |= better.isPresent();
        rewritten = better.orElse(rewritten);
      }
      return rewritten.map(this::rewrite, term -> term);
    }
  }
}
