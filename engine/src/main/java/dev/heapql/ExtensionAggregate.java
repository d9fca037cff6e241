package dev.heapql;

import dev.heapql.query.builtin.aggregates.CollectingAggregator;
import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/** Runs an extension's {@link Collector}, whose state is of type {@code S}, as an aggregate. */
final class ExtensionAggregate<S> {
  private final ExtensionCall call;
  private final Collector<Row, S, ?> collector;
  private final DeclaredType result;

  ExtensionAggregate(ExtensionCall call, Collector<Row, S, ?> collector, DeclaredType result) {
    this.call = call;
    this.collector = collector;
    this.result = result;
  }

  /** Has a state for each group of each batch, and combines them in the order of the rows. */
  Aggregator inParallel() {
    return new Combining();
  }

  /**
   * Keeps the values, and folds each group's when its result is asked for. The executor merges on
   * any thread, so no code of the extension may run then.
   */
  Aggregator onOneThread(Arena arena) {
    Aggregator collecting = new CollectingAggregator(this::fold, arena);
    return new Aggregator() {
      @Override
      public Partial reduce(Vector values, RowGroups groups) {
        return collecting.reduce(values, groups);
      }

      @Override
      public Vector results(int from, int to) {
        return collecting.results(from, to).materialized();
      }

      @Override
      public boolean keepsValues() {
        return true;
      }
    };
  }

  private @Nullable Object fold(CollectingAggregator.Group values) {
    S state = start();
    values.forEach(value -> add(state, value));
    return finish(state);
  }

  private S start() {
    return call.guarded(() -> collector.supplier().get());
  }

  private void add(S state, Object value) {
    call.run(() -> collector.accumulator().accept(state, call.row(value)));
  }

  private @Nullable Object finish(S state) {
    return call.result(call.guarded(() -> collector.finisher().apply(state)), result);
  }

  private final class Combining implements Aggregator {
    private final List<Group> groups = new ArrayList<>();

    @Override
    public Partial reduce(Vector values, RowGroups ofBatch) {
      List<S> states = new ArrayList<>();
      while (states.size() < ofBatch.count()) {
        states.add(start());
      }
      for (int row = 0; row < values.size(); row++) {
        Object value = values.get(row);
        if (value != null) {
          add(states.get(ofBatch.groupOfRow()[row]), value);
        }
      }
      return (groupNumbers, groupCount) -> {
        while (groups.size() < groupCount) {
          groups.add(new Group());
        }
        for (int i = 0; i < states.size(); i++) {
          groups.get(groupNumbers[i]).merge(states.get(i));
        }
      };
    }

    /** The one group of a query without rows has never been merged into. */
    @Override
    public Vector results(int from, int to) {
      return Vector.generate(
          to - from,
          i -> from + i < groups.size() ? groups.get(from + i).result() : finish(start()));
    }
  }

  /** A finisher may use its state up, so it runs only once. */
  private final class Group {
    private @Nullable S state;
    private @Nullable Object finished;
    private boolean isFinished;

    void merge(S later) {
      S earlier = state;
      state =
          earlier == null ? later : call.guarded(() -> collector.combiner().apply(earlier, later));
    }

    synchronized @Nullable Object result() {
      if (!isFinished) {
        finished = finish(state == null ? start() : state);
        isFinished = true;
        state = null;
      }
      return finished;
    }
  }
}
