package dev.heapql.query.builtin.windows;

import dev.heapql.ErrorCode;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.WindowFunctionDef;
import dev.heapql.query.ir.RowSegments;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.WindowFunction;
import dev.heapql.query.ir.WindowFunction.SortedInput;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.QueryError;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The functions of a row's place in its partition. */
public final class WindowFunctions {
  /** For a function that ranks or navigates: what gives a number for each position. */
  private interface ByPosition extends Function<SortedInput, IntUnaryOperator> {}

  private WindowFunctions() {}

  public static List<WindowFunctionDef> all() {
    return List.of(
        new WindowFunctionDef(
            new Doc(
                "row_number()",
                "The number of the row in its partition, from 1.",
                "Order qualify row_number() over (partition by status order by total desc) = 1"),
            arguments -> ranking(WindowFunctions::rowNumber)),
        new WindowFunctionDef(
            new Doc(
                "rank()",
                "One more than the number of rows that sort before this one: 1, 1, 3.",
                "select class, rank() over (order by count desc) from histogram limit 5"),
            arguments -> ranking(WindowFunctions::rank)),
        new WindowFunctionDef(
            new Doc(
                "dense_rank()",
                "The rank without gaps after ties: 1, 1, 2.",
                "select class, dense_rank() over (order by count desc) from histogram limit 5"),
            arguments -> ranking(WindowFunctions::denseRank)),
        new WindowFunctionDef(
            new Doc(
                "lag(value[, offset[, default]])",
                "The value so many rows earlier in the partition, 1 unless given. If there is no such row, it is the default, or null.",
                "select id, total - lag(total) over (order by id) change from Order limit 5"),
            arguments -> neighbour(arguments, -1)),
        new WindowFunctionDef(
            new Doc(
                "lead(value[, offset[, default]])",
                "As `lag`, for a later row.",
                "select address, lead(address) over (order by address) next from objects limit 5"),
            arguments -> neighbour(arguments, 1)),
        new WindowFunctionDef(
            new Doc(
                "first_value(value)",
                "The value in the first row of the partition.",
                "select id, first_value(id) over (partition by customer order by total desc) largest from Order limit 5"),
            arguments -> valueAt(arguments.value(0), input -> input.partitions()::startAround)),
        new WindowFunctionDef(
            new Doc(
                "last_value(value)",
                "The value in the last row of the frame.",
                "select id, last_value(id) over (partition by customer) from Order limit 5"),
            arguments -> valueAt(arguments.value(0), WindowFunctions::lastOfFrame)));
  }

  private static IntUnaryOperator rowNumber(SortedInput input) {
    RowSegments partitions = input.partitions();
    return position -> position - partitions.startAround(position) + 1;
  }

  private static IntUnaryOperator rank(SortedInput input) {
    return rowNumber(input).compose(input.peers()::startAround);
  }

  private static IntUnaryOperator denseRank(SortedInput input) {
    RowSegments partitions = input.partitions();
    RowSegments peers = input.peers();
    return position ->
        peers.numberAt(position) - peers.numberAt(partitions.startAround(position)) + 1;
  }

  private static IntUnaryOperator lastOfFrame(SortedInput input) {
    RowSegments frames = input.frames();
    return position -> frames.endAround(position) - 1;
  }

  private static WindowFunction ranking(ByPosition ranking) {
    return new WindowFunction(
        List.of(),
        Type.NUMBER,
        (input, arena) -> {
          IntUnaryOperator rank = ranking.apply(input);
          return (from, to) ->
              new LongVector(IntStream.range(from, to).map(rank).asLongStream().toArray());
        });
  }

  private static WindowFunction valueAt(Term value, ByPosition navigation) {
    return new WindowFunction(
        List.of(value),
        value.type(),
        (input, arena) -> {
          IntUnaryOperator other = navigation.apply(input);
          return (from, to) -> input.argument(0, IntStream.range(from, to).map(other).toArray());
        });
  }

  private static WindowFunction neighbour(Arguments arguments, int direction) {
    long offset = direction * (arguments.has(1) ? offset(arguments) : 1);
    List<Term> values =
        arguments.has(2)
            ? List.of(arguments.value(0), arguments.value(2))
            : List.of(arguments.value(0));
    return new WindowFunction(
        values,
        Term.commonType(values),
        (input, arena) -> (from, to) -> shifted(input, from, to, offset, values.size() > 1));
  }

  private static long offset(Arguments arguments) {
    if (arguments.number(1).constantValue() instanceof Long offset && offset >= 0) {
      return Math.min(offset, Integer.MAX_VALUE);
    }
    throw new QueryError(
        ErrorCode.INVALID_ARGUMENT,
        arguments.span(1),
        "an offset is a whole number from 0 up, and the same for every row");
  }

  private static Vector shifted(
      SortedInput input, int from, int to, long offset, boolean hasDefault) {
    RowSegments partitions = input.partitions();
    int[] rows =
        RowNumbers.where(
            to - from,
            row ->
                from + row + offset >= partitions.startAround(from + row)
                    && from + row + offset < partitions.endAround(from + row));
    int[] neighbours = Arrays.stream(rows).map(row -> (int) (from + row + offset)).toArray();
    int[] places = RowNumbers.inverse(rows, to - from);
    Vector values = input.argument(0, neighbours).gather(places);
    if (!hasDefault || rows.length == to - from) {
      return values;
    }
    Vector defaults = input.argument(1, RowNumbers.range(from, to));
    return Vector.generate(
        to - from, row -> places[row] == Vector.NO_ROW ? defaults.get(row) : values.get(row));
  }
}
