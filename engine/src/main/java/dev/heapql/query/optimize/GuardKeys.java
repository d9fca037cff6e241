package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Term.Conditional.Form;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * In {@code exists (Item where o.count > 0 and price = 100 / o.count)}, the key becomes {@code case
 * when o.count > 0 then 100 / o.count end}. A key is evaluated before any condition, to probe a
 * table or to find a memoized result, so it must bring its guards along.
 */
final class GuardKeys extends Rule<Plan> {
  GuardKeys() {
    super(Plan.class);
  }

  @Override
  Optional<Plan> apply(Plan plan) {
    if (plan instanceof Plan.Filter filter) {
      return guardAll(filter.conditions(), filter.outputs()).map(filter.input()::where);
    }
    if (plan instanceof Plan.Join join) {
      // An inner join hands the guards of its left rows down to them. A left join cannot.
      List<Symbol> searched = join.optional() ? join.right().outputs() : join.outputs();
      return guardAll(join.conditions(), searched).map(guarded -> join.by(join.method(), guarded));
    }
    return Optional.empty();
  }

  private static Optional<List<Term>> guardAll(List<Term> conditions, List<Symbol> searched) {
    Guards guards = new Guards(searched);
    List<Term> guarded = new ArrayList<>();
    for (Term condition : conditions) {
      if (FreeSymbols.readsAny(condition, searched)) {
        guarded.add(guards.protectKeysOf(condition));
      } else {
        guards.add(condition);
        guarded.add(condition);
      }
    }
    return guards.wereUsed ? Optional.of(guarded) : Optional.empty();
  }

  /** The conditions so far that read nothing of the rows that are searched. */
  private static final class Guards {
    private final List<Symbol> searched;
    private final List<Term> conditions = new ArrayList<>();
    private boolean wereUsed;

    Guards(List<Symbol> searched) {
      this.searched = searched;
    }

    void add(Term condition) {
      if (Terms.isCheapToRepeat(condition)) {
        conditions.add(condition);
      }
    }

    /** The forms are those in which {@link JoinKeys} finds keys. */
    Term protectKeysOf(Term condition) {
      if (condition instanceof Term.Equal equal) {
        return equal.mapOperands(this::protect);
      }
      if (condition instanceof Term.In in) {
        // The keys are made of a collection, and there are none of null.
        List<Term> missing = missingFrom(in.keys());
        Term keys = in.keys().mapOperands(collection -> onlyWhere(missing, collection));
        return new Term.In(protect(in.key()), keys, in.mayBeShared());
      }
      return condition instanceof Term.Conditional or && or.form() == Form.OR
          ? or.mapOperands(this::protectKeysOf)
          : condition;
    }

    private Term protect(Term key) {
      return onlyWhere(missingFrom(key), key);
    }

    private List<Term> missingFrom(Term key) {
      if (conditions.isEmpty() || !Terms.mayFail(key) || FreeSymbols.readsAny(key, searched)) {
        return List.of();
      }
      Set<Symbol> read = FreeSymbols.of(key);
      return conditions.stream()
          .filter(guard -> FreeSymbols.readsAny(guard, read))
          .filter(guard -> !Terms.contains(key, part -> Terms.areSame(part, guard)))
          .toList();
    }

    private Term onlyWhere(List<Term> guards, Term value) {
      if (guards.isEmpty()) {
        return value;
      }
      wereUsed = true;
      Term all =
          guards.size() == 1 ? guards.get(0) : new Term.Conditional(Type.BOOLEAN, Form.AND, guards);
      return new Term.Conditional(value.type(), Form.CASE, List.of(all, value, Term.NULL));
    }
  }
}
