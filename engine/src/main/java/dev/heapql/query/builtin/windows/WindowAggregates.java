package dev.heapql.query.builtin.windows;

import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.ir.RowSegments;
import dev.heapql.query.ir.RunningAggregate;
import dev.heapql.query.ir.WindowFunction;
import dev.heapql.query.ir.WindowFunction.SortedInput;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.ColumnStore;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes window functions of aggregates. Each stores one result for each frame, in one pass. */
public final class WindowAggregates {
  /** Few enough that the boxes of their values stay small beside any memory budget. */
  private static final int ROWS_AT_ONCE = 1 << 12;

  private WindowAggregates() {}

  /** Any aggregate, of all the rows of each partition. */
  public static WindowFunction ofPartitions(Aggregation aggregation) {
    return new WindowFunction(
        List.of(aggregation.input()),
        aggregation.result(),
        (input, arena) -> spread(totals(aggregation, input, arena), input.partitions()));
  }

  /** An aggregate of each partition's rows up to the end of each frame. */
  public static WindowFunction running(Aggregation aggregation, Supplier<RunningAggregate> start) {
    return new WindowFunction(
        List.of(aggregation.input()),
        aggregation.result(),
        (input, arena) -> spread(new RunningPass(start, input).results(arena), input.frames()));
  }

  /** Gives each row the result of its segment. */
  private static Parallel.BlockFunction<Vector> spread(ColumnStore results, RowSegments segments) {
    return (from, to) -> results.gather(numbersOf(segments, from, to));
  }

  private static ColumnStore totals(Aggregation aggregation, SortedInput input, Arena arena) {
    RowSegments partitions = input.partitions();
    ColumnStore results = new ColumnStore(arena);
    try (Arena ofAggregator = arena.child()) {
      Aggregator aggregator = aggregation.start().apply(ofAggregator);
      inSteps(
          input.size(),
          (from, to) -> {
            int[] numbers = numbersOf(partitions, from, to);
            RowGroups groups =
                RowGroups.of(new LongVector(Arrays.stream(numbers).asLongStream().toArray()));
            aggregator
                .reduce(valuesOf(input, from, to), groups)
                .mergeInto(
                    RowNumbers.pick(numbers, groups.firstRows()), numbers[to - from - 1] + 1);
          });
      inSteps(
          partitions.count(),
          (from, to) -> results.append(aggregator.results(from, to).materialized()));
    }
    return results;
  }

  private static int[] numbersOf(RowSegments segments, int from, int to) {
    return IntStream.range(from, to).map(segments::numberAt).toArray();
  }

  private static Vector valuesOf(SortedInput input, int from, int to) {
    return input.argument(0, RowNumbers.range(from, to)).materialized();
  }

  private static void inSteps(int size, Parallel.Block step) {
    for (long from = 0; from < size; from += ROWS_AT_ONCE) {
      Job.checkpoint();
      step.run((int) from, (int) Math.min(size, from + ROWS_AT_ONCE));
    }
  }

  /** Feeds each partition's values to an aggregate of its own, and reads it where a frame ends. */
  private static final class RunningPass {
    private final Supplier<RunningAggregate> start;
    private final SortedInput input;
    private final RowSegments frames;
    private RunningAggregate aggregate;
    private int partitionEnd;
    private int frame;

    RunningPass(Supplier<RunningAggregate> start, SortedInput input) {
      this.start = start;
      this.input = input;
      this.frames = input.frames();
      this.aggregate = start.get();
    }

    ColumnStore results(Arena arena) {
      ColumnStore results = new ColumnStore(arena);
      inSteps(input.size(), (from, to) -> results.append(resultsOfFramesEndingIn(from, to)));
      return results;
    }

    private Vector resultsOfFramesEndingIn(int from, int to) {
      Vector values = valuesOf(input, from, to);
      List<@Nullable Object> results = new ArrayList<>();
      for (int position = from; position < to; position++) {
        if (position == partitionEnd) {
          aggregate = start.get();
          partitionEnd = input.partitions().endAround(position);
        }
        Object value = values.get(position - from);
        if (value != null) {
          aggregate.add(value);
        }
        if (position + 1 == frames.start(frame + 1)) {
          results.add(aggregate.result());
          frame++;
        }
      }
      return Vector.of(results.toArray());
    }
  }
}
