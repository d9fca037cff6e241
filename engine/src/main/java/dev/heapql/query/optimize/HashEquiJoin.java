package dev.heapql.query.optimize;

import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import java.util.Optional;

/** A join on equal keys hashes its right side, in place of trying every pair. */
final class HashEquiJoin extends Rule<Plan.Join> {
  HashEquiJoin() {
    super(Plan.Join.class);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    if (!(join.method() instanceof JoinMethod.Loop) || join.isLateral()) {
      return Optional.empty();
    }
    JoinKeys found = JoinKeys.of(join);
    return found.keys().isEmpty()
        ? Optional.empty()
        : Optional.of(join.by(new JoinMethod.Hash(found.keys()), found.rest()));
  }
}
