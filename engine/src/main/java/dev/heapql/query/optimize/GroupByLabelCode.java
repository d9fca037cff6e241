package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Vector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
            .map(
                key ->
                    ObjectKeys.reads(key, label, "")
                        ? Term.function(Type.OBJECT, "code", List.of(key), new CodeAsId())
                        : key)
            .toList();
    return Optional.of(
        new Plan.Aggregate(aggregate.input(), keys, aggregate.carried(), aggregate.calls()));
  }

  /** What it gives is only ever a key, and never read as an object. */
  private static final class CodeAsId implements ScalarFunction {
    @Override
    public Object apply(@Nullable Object[] label) {
      throw new UnsupportedOperationException("only a batch has codes");
    }

    @Override
    public Vector apply(List<Vector> labels, int rows) {
      return CodedVector.ofObjects(((CodedVector) labels.get(0)).codes());
    }
  }
}
