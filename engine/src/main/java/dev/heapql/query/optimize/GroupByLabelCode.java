package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.vector.CodedVector;
import java.util.List;
import java.util.Optional;

/**
 * {@code references() group by field} groups by the codes of the labels, which index an array as
 * objects do. A long array has millions of labels, whose texts would all be made and hashed.
 */
final class GroupByLabelCode extends Rule<Plan.Aggregate> {
  GroupByLabelCode() {
    super(Plan.Aggregate.class);
  }

  /** Only a filter is sure to leave the codes as they are. */
  @Override
  Optional<Plan> apply(Plan.Aggregate aggregate) {
    Plan rows =
        aggregate.input() instanceof Plan.Filter filter ? filter.input() : aggregate.input();
    Symbol label =
        rows instanceof Plan.References scan
            ? scan.columns().get(Plan.References.Part.FIELD)
            : null;
    if (label == null
        || aggregate.keys().stream().noneMatch(key -> ObjectKeys.reads(key, label, ""))) {
      return Optional.empty();
    }
    List<Term> keys =
        aggregate.keys().stream()
            .map(key -> ObjectKeys.reads(key, label, "") ? codeOf(key) : key)
            .toList();
    return Optional.of(
        new Plan.Aggregate(aggregate.input(), keys, aggregate.carried(), aggregate.calls()));
  }

  private static Term codeOf(Term label) {
    return KeyCodes.of("code", label, labels -> ((CodedVector) labels).codes());
  }
}
