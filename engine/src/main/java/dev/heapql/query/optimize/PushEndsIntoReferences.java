package dev.heapql.query.optimize;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ObjectSets;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Plan.References.Part;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code references() where target = x} becomes {@code references(to x)}, which turns a scan of
 * every edge into a lookup in the inbound index. So does {@code source = x}, with {@code from}.
 */
final class PushEndsIntoReferences extends Rule<Plan.Filter> {
  private final Context context;

  PushEndsIntoReferences(Context context) {
    super(Plan.Filter.class);
    this.context = context;
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.References scan)) {
      return Optional.empty();
    }
    for (Term condition : filter.conditions()) {
      Optional<Plan> narrowed = withTarget(scan, condition).or(() -> withSource(scan, condition));
      if (narrowed.isPresent()) {
        return Optional.of(
            narrowed.get().where(Conditions.without(filter.conditions(), condition)));
      }
    }
    return Optional.empty();
  }

  private Optional<Plan> withTarget(Plan.References scan, Term condition) {
    return objectAt(Part.TARGET, scan, condition)
        .filter(object -> scan.to() == null)
        .map(object -> new Plan.References(scan.columns(), scan.from(), setOf(object)));
  }

  /** A source that the query names is taken even if it is unreachable, unlike one of a scan. */
  private Optional<Plan> withSource(Plan.References scan, Term condition) {
    return objectAt(Part.SOURCE, scan, condition)
        .filter(object -> scan.from() == null)
        .map(object -> object.map(Type.OBJECT, this::ifShown))
        .map(object -> new Plan.References(scan.columns(), setOf(object), scan.to()));
  }

  private @Nullable Object ifShown(Object object) {
    return context.visibility().isShown(Values.id(object)) ? object : null;
  }

  private Optional<Term> objectAt(Part end, Plan.References scan, Term condition) {
    Symbol symbol = requireNonNull(scan.columns().get(end));
    return new ObjectKeys(context).ofAnyClass(condition, symbol, scan.outputs());
  }

  private Term setOf(Term object) {
    return ObjectSets.of(object, context, null);
  }
}
