package dev.heapql.query.optimize;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import java.util.Optional;

/**
 * Swaps the sides of an inner join, if the other way round is cheaper. The right side is kept in
 * memory and the left one streams, so the right should be the smaller, or need no table at all.
 */
final class ChooseBuildSide extends Rule<Plan.Join> {
  /** Below this it hardly matters, and the rows stay in the order that the query suggests. */
  private static final long LEAST_ROWS_WORTH_SWAPPING = 10_000;

  /** What it costs to keep a row, in units of probing for one. */
  private static final int COST_OF_BUILDING = 4;

  private final RowCounts rowCounts;
  private final LookUpJoinedObject lookup;

  ChooseBuildSide(Context context) {
    super(Plan.Join.class);
    this.rowCounts = new RowCounts(context);
    this.lookup = new LookUpJoinedObject(context);
  }

  @Override
  Optional<Plan> apply(Plan.Join join) {
    if (join.optional() || join.isLateral()) {
      return Optional.empty();
    }
    Plan.Join swapped =
        Plan.Join.of(/* left= */ join.right(), /* right= */ join.left(), false, join.conditions());
    return isBetter(swapped, join) ? Optional.of(swapped) : Optional.empty();
  }

  private boolean isBetter(Plan.Join swapped, Plan.Join written) {
    boolean leftIsFixed = FreeSymbols.of(written.left()).isEmpty();
    boolean rightIsFixed = FreeSymbols.of(written.right()).isEmpty();
    if (leftIsFixed != rightIsFixed) {
      // In a correlated subquery, a table of what does not vary is built only once.
      return leftIsFixed;
    }
    return rowCounts.of(written.right()) + rowCounts.of(written.left()) >= LEAST_ROWS_WORTH_SWAPPING
        && cost(swapped) < cost(written);
  }

  private double cost(Plan.Join join) {
    double probing = rowCounts.of(join.left());
    return lookup.apply(join).isPresent()
        ? probing
        : probing + COST_OF_BUILDING * rowCounts.of(join.right());
  }
}
