package dev.heapql.query.optimize;

import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Divides the conditions of a filter or a join. Each part keeps their order. */
record Conditions(List<Term> taken, List<Term> rest) {
  /** Takes all that pass a test. */
  static Conditions take(List<Term> conditions, Predicate<Term> test) {
    Conditions parts = new Conditions(new ArrayList<>(), new ArrayList<>());
    conditions.forEach(each -> (test.test(each) ? parts.taken : parts.rest).add(each));
    return parts;
  }

  /** Takes those before the first that fails a test, which may be there to guard the later ones. */
  static Conditions takeWhile(List<Term> conditions, Predicate<Term> test) {
    List<Term> taken = conditions.stream().takeWhile(test).toList();
    return new Conditions(taken, conditions.subList(taken.size(), conditions.size()));
  }

  static List<Term> concat(List<Term> first, List<Term> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  @SuppressWarnings("ReferenceEquality") // A condition that is written twice goes once each time.
  static List<Term> without(List<Term> conditions, Term unwanted) {
    return conditions.stream().filter(each -> each != unwanted).toList();
  }

  /** The plan that a function makes of the taken conditions, under a filter of the rest. */
  Optional<Plan> pushed(Function<List<Term>, Plan> below) {
    return taken.isEmpty() ? Optional.empty() : Optional.of(below.apply(taken).where(rest));
  }
}
