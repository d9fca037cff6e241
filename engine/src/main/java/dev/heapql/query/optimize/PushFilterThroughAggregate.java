package dev.heapql.query.optimize;

import dev.heapql.query.ir.ClassTest;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Type;
import java.util.List;
import java.util.Optional;

/**
 * {@code X group by k having k = 1} becomes {@code X where k = 1 group by k}.
 *
 * <p>The binder lets a condition read of a group's rows only what its keys determine. That is not
 * enough if equal keys can be told apart, as two Strings with one text can by their addresses.
 */
final class PushFilterThroughAggregate extends Rule<Plan.Filter> {
  PushFilterThroughAggregate() {
    super(Plan.Filter.class);
  }

  @Override
  Optional<Plan> apply(Plan.Filter filter) {
    if (!(filter.input() instanceof Plan.Aggregate aggregate)
        || aggregate.keys().isEmpty()
        || !aggregate.keys().stream().allMatch(key -> isSameWhenEqual(key.type()))) {
      return Optional.empty();
    }
    List<Symbol> results = aggregate.calls().stream().map(Plan.AggregateCall::symbol).toList();
    return Conditions.takeWhile(
            filter.conditions(),
            condition -> isSelection(condition) && !FreeSymbols.readsAny(condition, results))
        .pushed(conditions -> aggregate.map(input -> input.where(conditions), term -> term));
  }

  /** Whether nothing can tell two equal keys of this type apart. */
  static boolean isSameWhenEqual(Type type) {
    return switch (type.kind()) {
      case OBJECT, CLASS -> type.byIdentity();
      case TEXT, BOOLEAN -> true;
      default -> false;
    };
  }

  /** Any other condition may cost more for each row than it saves, where groups are few. */
  private static boolean isSelection(Term condition) {
    boolean isClassTest =
        condition instanceof Term.Call call && call.function() instanceof ClassTest;
    return (isClassTest || condition instanceof Term.Equal) && !Terms.isExpensive(condition);
  }
}
