package dev.heapql.query.builtin.aggregates;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.retention.Retention;
import dev.heapql.android.NativeSizes;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.builtin.properties.AndroidProperties;
import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.Ordered;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.ir.Term;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.QueryError;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** The aggregates. Each passes nulls over. */
public final class Aggregates {
  private Aggregates() {}

  public static List<AggregateDef> all() {
    return List.of(
        new AggregateDef(
            new Doc(
                "count(value)",
                "The number of values that are not null; of rows, for `count(*)` or a query.",
                "select count(*), count(distinct class) from objects()"),
            (input, arguments) ->
                new Aggregation(input, Type.NUMBER, CountAggregator::new)
                    .withRunning(RunningAggregates.Count::new)
                    .withWeighting(Weightings::ofCount)),
        new AggregateDef(
            new Doc(
                "sum(number)",
                "The total, which is 0 if there is nothing to add.",
                "select sum(shallow) from strings()"),
            (input, arguments) ->
                onNumbers(input, arguments, arena -> new SumAggregator(/* mean= */ false, arena))
                    .withRunning(RunningAggregates.Sum::new)
                    .withWeighting(Weightings::ofSum)),
        new AggregateDef(
            new Doc("avg(number)", "The mean.", "select avg(length) from strings()"),
            (input, arguments) ->
                onNumbers(input, arguments, arena -> new SumAggregator(/* mean= */ true, arena))
                    .withRunning(RunningAggregates.Mean::new)),
        new AggregateDef(
            new Doc("min(value)", "The least value.", "select min(text) from strings()"),
            (input, arguments) -> extreme(input, -1, arguments)),
        new AggregateDef(
            new Doc("max(value)", "The greatest value.", "select max(shallow) from objects()"),
            (input, arguments) -> extreme(input, 1, arguments)),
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
                new Aggregation(
                    input,
                    Type.listOf(input.type()),
                    arena -> new CollectingAggregator(Aggregates::listOf, arena))),
        new AggregateDef(
            new Doc(
                "together(object)",
                "The exact retained size of the objects as a set.",
                "select together(a) from instances(Activity) a"),
            (input, arguments) -> onObjects(input, arguments, Retention::together)),
        new AggregateDef(
            new Doc(
                "retained_sum(object)",
                "The retained sizes of the objects that no other of them dominates, summed: a quick lower bound on `together`.",
                "select retained_sum(a) from instances(Activity) a"),
            (input, arguments) -> onObjects(input, arguments, Retention::retainedLowerBound)),
        new AggregateDef(
            new Doc(
                "retained_native_sum(object)",
                "As `retained_sum`, for Android's native bytes.",
                "select retained_native_sum(a) from instances(Activity) a"),
            (input, arguments) -> {
              AndroidProperties.requireNativeSizes(arguments.context());
              NativeSizes sizes = NativeSizes.of(arguments.snapshot());
              return onObjects(
                  input, arguments, (retention, objects) -> sizes.retainedByAll(objects));
            }));
  }

  private static Aggregation extreme(Term input, int direction, Arguments arguments) {
    Context context = arguments.context();
    return new Aggregation(
        Ordered.require(input, context, arguments.span(0)),
        input.type(),
        arena -> new ExtremeAggregator(direction, context.values(), arena),
        () -> new RunningAggregates.Extreme(direction, context.values()),
        Weightings::ofExtreme);
  }

  private static Aggregation percentile(Term input, Arguments arguments) {
    if (!(arguments.number(1).constantValue() instanceof Number p
        && p.doubleValue() >= 0
        && p.doubleValue() <= 100)) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          arguments.span(1),
          "a percentile is a constant from 0 to 1, or up to 100");
    }
    double fraction = p.doubleValue() > 1 ? p.doubleValue() / 100 : p.doubleValue();
    return onNumbers(
        input,
        arguments,
        arena -> new CollectingAggregator(numbers -> percentileOf(numbers, fraction), arena));
  }

  private static @Nullable Object percentileOf(CollectingAggregator.Group values, double fraction) {
    DoubleArrayList numbers = new DoubleArrayList();
    values.forEach(
        value -> {
          MemoryLimits.checkBytes((long) numbers.size() * Double.BYTES);
          numbers.add(((Number) value).doubleValue());
        });
    if (numbers.isEmpty()) {
      return null;
    }
    double position = fraction * (numbers.size() - 1);
    double below = Quickselect.nthLeast(numbers, (int) position);
    double above = Quickselect.nthLeast(numbers, (int) Math.ceil(position));
    return NumberFunctions.wholeIfExact(
        below + (above - below) * (position - Math.floor(position)));
  }

  private static Object listOf(CollectingAggregator.Group values) {
    List<Object> list = new ArrayList<>();
    values.forEach(
        value -> {
          MemoryLimits.checkObjects(list.size());
          list.add(value);
        });
    return list;
  }

  private static Aggregation onNumbers(
      Term input, Arguments arguments, Function<Arena, Aggregator> start) {
    Term number = NumberFunctions.asNumber(input, arguments.context(), arguments.span(0));
    return new Aggregation(number, number.type(), start);
  }

  private static Aggregation onObjects(
      Term input, Arguments arguments, ToLongBiFunction<Retention, NodeSet> measure) {
    if (!input.type().mayBeObject()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          arguments.span(0),
          "objects are needed here, and this is " + input.type().kind().description());
    }
    Snapshot snapshot = arguments.snapshot();
    CollectingAggregator.Summary bytes =
        values -> {
          NodeSet objects = new NodeSet(snapshot.objects().count());
          values.forEach(
              value -> {
                if (Values.id(value) != HeapObjects.NONE) {
                  objects.add(Values.id(value));
                }
              });
          return measure.applyAsLong(Retention.of(snapshot), objects);
        };
    return new Aggregation(input, Type.BYTES, arena -> new CollectingAggregator(bytes, arena));
  }
}
