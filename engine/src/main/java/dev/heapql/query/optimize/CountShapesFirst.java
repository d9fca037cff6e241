package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Eager aggregation. {@code select class, sum(shallow) from objects() where shallow > 24 group by
 * class} cannot tell apart objects of one class and size. So those are counted first, and the
 * filter and the groups see one of them, with that count as its weight.
 */
final class CountShapesFirst extends Rule<Plan.Aggregate> {
  CountShapesFirst() {
    super(Plan.Aggregate.class);
  }

  @Override
  Optional<Plan> apply(Plan.Aggregate aggregate) {
    Plan input = aggregate.input();
    List<Term> conditions = input instanceof Plan.Filter filter ? filter.conditions() : List.of();
    Plan source = input instanceof Plan.Filter filter ? filter.input() : input;
    List<Term> terms = Stream.concat(conditions.stream(), aggregate.terms().stream()).toList();
    if (!(source instanceof Plan.Instances scan)
        || !terms.stream().allMatch(term -> dependsOnlyOnShape(term, scan.object()))
        || terms.stream().allMatch(Term::isConstant)) {
      return Optional.empty();
    }
    Plan.ShapeCounts counts = new Plan.ShapeCounts(scan, scan.object(), new Symbol("copies"));
    return weighted(aggregate.calls(), new Term.Column(Type.NUMBER, counts.count()))
        .map(
            calls ->
                new Plan.Aggregate(
                    counts.where(conditions), aggregate.keys(), aggregate.carried(), calls));
  }

  private static boolean dependsOnlyOnShape(Term term, Symbol object) {
    if (ObjectKeys.reads(term, object, "class") || ObjectKeys.reads(term, object, "shallow")) {
      return true;
    }
    return !ObjectKeys.reads(term, object, "")
        && !(term instanceof Term.Subquery)
        && !Terms.mayDifferEachTime(term)
        && term.operands().stream().allMatch(operand -> dependsOnlyOnShape(operand, object));
  }

  private static Optional<List<Plan.AggregateCall>> weighted(
      List<Plan.AggregateCall> calls, Term weight) {
    List<Plan.AggregateCall> weighted = new ArrayList<>();
    for (Plan.AggregateCall call : calls) {
      call.aggregation()
          .weightedBy(weight)
          .ifPresent(
              aggregation ->
                  weighted.add(new Plan.AggregateCall(call.symbol(), aggregation, call.mask())));
    }
    return weighted.size() == calls.size() ? Optional.of(weighted) : Optional.empty();
  }
}
