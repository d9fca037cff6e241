package dev.heapql.query.optimize;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.JoinKey;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The conditions that one hash table can answer together.
 *
 * @param rest the other conditions
 */
record JoinKeys(List<JoinKey> keys, List<Term> rest) {
  /** The keys between the two sides of a join. */
  static JoinKeys of(Plan.Join join) {
    List<Symbol> left = join.left().outputs();
    List<Symbol> right = join.right().outputs();
    return of(
        join.conditions(),
        condition ->
            keyOf(
                condition,
                probe -> FreeSymbols.readsAny(probe, left) && !FreeSymbols.readsAny(probe, right),
                build -> FreeSymbols.readsAny(build, right) && !FreeSymbols.readsAny(build, left)));
  }

  static JoinKeys of(List<Term> conditions, Function<Term, Optional<JoinKey>> keyOf) {
    JoinKeys found = new JoinKeys(new ArrayList<>(), new ArrayList<>());
    for (Term condition : conditions) {
      // Two lists of keys would multiply.
      boolean hasMany = found.keys.stream().anyMatch(JoinKey::hasMany);
      keyOf
          .apply(condition)
          .filter(key -> !(hasMany && key.hasMany()))
          .ifPresentOrElse(found.keys::add, () -> found.rest.add(condition));
    }
    return found;
  }

  /** The key of {@code =}, of {@code in}, or of an {@code or} of those, if its sides fit. */
  static Optional<JoinKey> keyOf(Term condition, Predicate<Term> isProbe, Predicate<Term> isBuild) {
    if (condition instanceof Term.Equal equal) {
      return oriented(equal.leftKey(), equal.rightKey(), false, isProbe, isBuild);
    }
    if (condition instanceof Term.In in) {
      return oriented(asList(in.key()), in.keys(), true, isProbe, isBuild);
    }
    if (!(condition instanceof Term.Conditional or && or.form() == Term.Conditional.Form.OR)) {
      return Optional.empty();
    }
    List<JoinKey> keys =
        or.operands().stream().flatMap(each -> keyOf(each, isProbe, isBuild).stream()).toList();
    return keys.size() < or.operands().size()
        ? Optional.empty()
        : Optional.of(
            new JoinKey(numbered(keys, JoinKey::probe), numbered(keys, JoinKey::build), true));
  }

  private static Optional<JoinKey> oriented(
      Term one, Term other, boolean hasMany, Predicate<Term> isProbe, Predicate<Term> isBuild) {
    if (isProbe.test(one) && isBuild.test(other)) {
      return Optional.of(new JoinKey(one, other, hasMany));
    }
    return isProbe.test(other) && isBuild.test(one)
        ? Optional.of(new JoinKey(other, one, hasMany))
        : Optional.empty();
  }

  private static Term asList(Term key) {
    return key.converted(Type.LIST, arguments -> Collections.singletonList(arguments[0]));
  }

  /**
   * All the keys of one side, each with the number of its alternative, to meet only its partner.
   */
  private static Term numbered(List<JoinKey> keys, Function<JoinKey, Term> side) {
    List<Term> lists =
        keys.stream()
            .map(key -> key.hasMany() ? side.apply(key) : asList(side.apply(key)))
            .toList();
    return Term.function(Type.LIST, "any", lists, JoinKeys::numberEach);
  }

  private static Object numberEach(@Nullable Object[] lists) {
    List<List<@Nullable Object>> numbered = new ArrayList<>();
    for (int i = 0; i < lists.length; i++) {
      for (Object key : (Iterable<?>) requireNonNull(lists[i])) {
        numbered.add(Arrays.asList((long) i, key));
      }
    }
    return numbered;
  }
}
