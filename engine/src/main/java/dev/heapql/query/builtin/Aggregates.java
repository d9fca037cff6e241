package dev.heapql.query.builtin;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.retention.Retention;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.query.plan.Accumulator;
import dev.heapql.query.plan.Aggregation;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.OpaqueValues;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;

/** The aggregates. Each passes nulls over. */
final class Aggregates {
  private Aggregates() {}

  static List<AggregateDef> all() {
    return List.of(
        new AggregateDef(
            new Doc(
                "count(value)",
                "The number of values that are not null; of rows, for `count(*)` or a query.",
                "select count(*), count(distinct class) from objects()"),
            (input, arguments) -> new Aggregation(input, Type.NUMBER, Accumulators.Count::new)),
        new AggregateDef(
            new Doc(
                "sum(number)",
                "The total, which is 0 if there is nothing to add.",
                "select sum(shallow) from strings()"),
            (input, arguments) -> onNumbers(input, arguments, () -> new Accumulators.Sum(false))),
        new AggregateDef(
            new Doc("avg(number)", "The mean.", "select avg(length) from strings()"),
            (input, arguments) -> onNumbers(input, arguments, () -> new Accumulators.Sum(true))),
        new AggregateDef(
            new Doc("min(value)", "The least value.", "select min(text) from strings()"),
            (input, arguments) -> extreme(input, -1, arguments.context())),
        new AggregateDef(
            new Doc("max(value)", "The greatest value.", "select max(shallow) from objects()"),
            (input, arguments) -> extreme(input, 1, arguments.context())),
        new AggregateDef(
            new Doc(
                "percentile(number, p)",
                "The interpolated percentile. `p` is a fraction up to 1, or a percentage above 1.",
                "select percentile(length, 0.99) from strings()"),
            Aggregates::percentile),
        new AggregateDef(
            new Doc(
                "list(value)",
                "All the values, as a list.",
                "select list(distinct class) from instances(Activity)"),
            (input, arguments) ->
                new Aggregation(input, Type.listOf(input.type()), Accumulators.Collected::new)),
        new AggregateDef(
            new Doc(
                "together(object)",
                "The exact number of bytes that the objects keep alive jointly.",
                "select together(a) from instances(Activity) a"),
            (input, arguments) -> onObjects(input, arguments, Retention::together)),
        new AggregateDef(
            new Doc(
                "retained_sum(object)",
                "The retained sizes of the objects that no other of them dominates, summed: a quick lower bound on `together`.",
                "select retained_sum(a) from instances(Activity) a"),
            (input, arguments) -> onObjects(input, arguments, Retention::retainedLowerBound)));
  }

  private static Aggregation extreme(Scalar input, int direction, Context context) {
    return new Aggregation(
        new OpaqueValues(context).asKey(input),
        input.type(),
        () -> new Accumulators.Extreme(direction, context.values()));
  }

  private static Aggregation percentile(Scalar input, Arguments arguments) {
    if (!(arguments.number(1).constantValue() instanceof Number p
        && p.doubleValue() >= 0
        && p.doubleValue() <= 100)) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          arguments.span(1),
          "a percentile is a constant from 0 to 1, or up to 100");
    }
    double fraction = p.doubleValue() > 1 ? p.doubleValue() / 100 : p.doubleValue();
    return onNumbers(input, arguments, () -> new Accumulators.Percentile(fraction));
  }

  private static Aggregation onNumbers(
      Scalar input, Arguments arguments, Supplier<Accumulator> start) {
    Scalar number = NumberFunctions.asNumber(input, arguments.context(), arguments.span(0));
    return new Aggregation(number, number.type(), start);
  }

  private static Aggregation onObjects(
      Scalar input, Arguments arguments, ToLongBiFunction<Retention, NodeSet> measure) {
    if (!input.type().mayBeObject()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(0),
          "objects are needed here, and this is " + input.type().kind().description());
    }
    Snapshot snapshot = arguments.snapshot();
    ToLongFunction<int[]> bytes =
        ids ->
            measure.applyAsLong(
                Retention.of(snapshot), NodeSet.of(snapshot.objects().count(), ids));
    return new Aggregation(input, Type.BYTES, () -> new Accumulators.Members(bytes));
  }
}
