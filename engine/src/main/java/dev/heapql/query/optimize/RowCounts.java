package dev.heapql.query.optimize;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;

/** How many rows a plan gives. That of a scan of classes is exact, and the rest build on it. */
final class RowCounts {
  /** Most analyses give few rows. */
  private static final double OF_UNKNOWN_SOURCE = 1000;

  private static final double SHARE_THAT_EQUALS = 0.1;
  private static final double ROWS_OF_LATERAL_SIDE = 10;

  private final Context context;

  RowCounts(Context context) {
    this.context = context;
  }

  double of(Plan plan) {
    if (plan instanceof Plan.Instances scan) {
      return scan.classes().list().stream().mapToLong(context.objects()::count).sum();
    }
    if (plan instanceof Plan.References scan) {
      // Counting the edges would build the graph. There are a few more of them than objects.
      return scan.terms().isEmpty() ? 1.5 * context.objects().count() : OF_UNKNOWN_SOURCE;
    }
    if (plan instanceof Plan.Scan scan) {
      return scan.expectedRows() == Plan.Scan.UNKNOWN_ROWS
          ? OF_UNKNOWN_SOURCE
          : scan.expectedRows();
    }
    if (plan instanceof Plan.Join join) {
      return ofJoin(join);
    }
    double ofInputs = plan.inputs().stream().mapToDouble(this::of).sum();
    return plan instanceof Plan.OneRow ? 1 : Math.min(mostOf(plan), ofInputs * shareOf(plan));
  }

  private double ofJoin(Plan.Join join) {
    if (join.isLateral()) {
      return of(join.left()) * ROWS_OF_LATERAL_SIDE;
    }
    return JoinKeys.of(join).keys().isEmpty()
        ? of(join.left()) * of(join.right())
        : Math.max(of(join.left()), of(join.right()));
  }

  private static double shareOf(Plan plan) {
    boolean selects =
        plan instanceof Plan.Filter filter
            && filter.conditions().stream().anyMatch(Term.Equal.class::isInstance);
    return selects ? SHARE_THAT_EQUALS : 1;
  }

  private double mostOf(Plan plan) {
    if (plan instanceof Plan.Limit limit) {
      return (double) limit.limit();
    }
    if (plan instanceof Plan.Sort sort) {
      return (double) sort.limit();
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate.keys().stream().mapToDouble(this::mostValuesOf).reduce(1, (a, b) -> a * b);
    }
    return Double.POSITIVE_INFINITY;
  }

  private double mostValuesOf(Term key) {
    return key.type().kind() == Type.Kind.CLASS
        ? context.snapshot().classes().count()
        : Double.POSITIVE_INFINITY;
  }
}
