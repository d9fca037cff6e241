package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * In {@code select sum(shallow) from X where shallow > 24}, the size that the filter read goes on
 * to the aggregate as a column, and is not read again.
 */
final class ReadFilteredPropertyOnce extends Rule<Plan.Aggregate> {
  ReadFilteredPropertyOnce() {
    super(Plan.Aggregate.class);
  }

  /** Only the first condition is evaluated for every row, as a column below the filter is. */
  @Override
  Optional<Plan> apply(Plan.Aggregate aggregate) {
    if (!(aggregate.input() instanceof Plan.Filter filter)) {
      return Optional.empty();
    }
    Term first = filter.conditions().get(0);
    Stream<Term> operands =
        first instanceof Term.Conditional ? Stream.empty() : first.operands().stream();
    return operands
        .filter(operand -> operand instanceof Term.Member && Terms.isTotal(operand))
        .filter(property -> aggregate.terms().stream().anyMatch(term -> reads(term, property)))
        .findFirst()
        .map(property -> sharing((Term.Member) property, aggregate, filter));
  }

  private static Plan sharing(Term.Member property, Plan.Aggregate aggregate, Plan.Filter filter) {
    Plan.Assignment shared = new Plan.Assignment(new Symbol(property.name()), property);
    UnaryOperator<Term> replace = term -> replaced(term, property, shared.column());
    Plan filtered = filter.map(input -> Plan.Project.adding(input, List.of(shared)), replace);
    return aggregate.map(input -> filtered, replace);
  }

  private static boolean reads(Term term, Term property) {
    return Terms.contains(term, part -> Terms.areSame(part, property));
  }

  private static Term replaced(Term term, Term property, Term column) {
    return Terms.areSame(term, property)
        ? column
        : term.mapOperands(operand -> replaced(operand, property, column));
  }
}
