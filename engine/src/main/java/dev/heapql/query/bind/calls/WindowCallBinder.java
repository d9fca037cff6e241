package dev.heapql.query.bind.calls;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.builtin.windows.WindowAggregates;
import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.WindowFunctionDef;
import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.RunningAggregate;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.WindowFunction;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Binds the call before an {@code over}: a window function, or an aggregate. */
public final class WindowCallBinder {
  private final Binder binder;
  private final Catalog catalog;
  private final Expr.Call call;

  public WindowCallBinder(Binder binder, Expr.Call call) {
    this.binder = binder;
    this.catalog = binder.compilation.catalog;
    this.call = call;
  }

  public WindowFunction bind(Expr.WindowFrame frame) {
    if (call.distinct()) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          call.span(),
          "'distinct' does not go with 'over'",
          "For the number of distinct values, take the largest dense_rank() over (order by x).");
    }
    WindowFunctionDef function = catalog.windowFunctions().find(call.name());
    if (function != null) {
      call.arguments().stream().limit(1).forEach(new QuotedNames(binder)::refuseFieldInQuotes);
      return function
          .body()
          .apply(new BoundArguments(binder, CallBinder.checked(call, function.doc())));
    }
    AggregateDef aggregate = catalog.aggregates().find(call.name());
    if (aggregate == null) {
      throw unknown();
    }
    Aggregation aggregation = aggregation(aggregate);
    return frame == Expr.WindowFrame.WHOLE_PARTITION
        ? WindowAggregates.ofPartitions(aggregation)
        : WindowAggregates.running(aggregation, running(aggregation));
  }

  private Aggregation aggregation(AggregateDef aggregate) {
    Expr argument = CallBinder.checked(call, aggregate.doc()).arguments().get(0);
    boolean countsRows = argument instanceof Expr.Star && aggregate.doc().name().equals("count");
    Term input = countsRows ? Term.TRUE : CallBinder.input(binder, argument, aggregate);
    return aggregate.body().apply(input, new BoundArguments(binder, call));
  }

  private Supplier<RunningAggregate> running(Aggregation aggregation) {
    Supplier<RunningAggregate> running = aggregation.running();
    if (running == null) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          call.span(),
          call.name() + "() takes a whole partition, and has no running form",
          "Leave out the window's 'order by', or end it with 'rows between unbounded preceding and unbounded following'.");
    }
    return running;
  }

  private QueryError unknown() {
    List<String> known =
        Stream.concat(
                catalog.windowFunctions().names().stream(), catalog.aggregates().names().stream())
            .toList();
    return new QueryError(
        ErrorCode.UNKNOWN_FUNCTION,
        call.nameSpan(),
        "there is no window function or aggregate '" + call.name() + "'",
        NearMatches.hint(call.name(), known));
  }
}
