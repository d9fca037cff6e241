package dev.heapql.query.plan;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The conditions of a join that one hash table can answer together.
 *
 * @param own the keys of a row of the source that is hashed
 * @param probe the keys to look for, which come from other rows
 */
record JoinKey(Condition.Side own, Condition.Side probe) {

  /** Removes the conditions that can be hashed for the source in a slot, and gives their key. */
  static Optional<JoinKey> take(List<Condition> conditions, int slot) {
    JoinKey key = null;
    for (Iterator<Condition> rest = conditions.iterator(); rest.hasNext(); ) {
      JoinKey next = of(rest.next(), slot).orElse(null);
      // Two lists of keys would multiply.
      if (next != null && (key == null || key.isSingle() || next.isSingle())) {
        key = key == null ? next : new JoinKey(key.own.and(next.own), key.probe.and(next.probe));
        rest.remove();
      }
    }
    return Optional.ofNullable(key);
  }

  /** The key of a condition, if one side reads only this slot, and the other only others. */
  static Optional<JoinKey> of(Condition condition, int slot) {
    List<Condition.Side> sides = condition.match();
    for (int side = 0; side < sides.size(); side++) {
      Condition.Side probe = sides.get(1 - side);
      if (sides.get(side).uses().isOnly(slot)
          && !probe.uses().isEmpty()
          && !probe.uses().contains(slot)) {
        return Optional.of(new JoinKey(sides.get(side), probe));
      }
    }
    return Optional.empty();
  }

  private boolean isSingle() {
    return own.single() && probe.single();
  }
}
