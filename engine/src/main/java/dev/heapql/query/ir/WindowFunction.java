package dev.heapql.query.ir;

import dev.heapql.query.memory.Arena;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.List;

/**
 * One use of a function over a window.
 *
 * @param arguments they are evaluated for every row before the function sees any
 */
public record WindowFunction(List<Term> arguments, Type result, Body body) {
  /** Computes the function for one run. */
  public interface Body {
    /**
     * Does the work that needs the rows in sequence.
     *
     * @return what gives the results for a range of positions, on any thread
     */
    Parallel.BlockFunction<Vector> open(SortedInput input, Arena arena);
  }

  /** All rows, by partition and then in the window's order. A row is known by its position. */
  public interface SortedInput {
    int size();

    RowSegments partitions();

    /** The runs of rows in a partition that tie in its order. */
    RowSegments peers();

    /** The runs of rows that share a frame. It goes from their partition's start to their end. */
    RowSegments frames();

    /** The values of one of the function's arguments. */
    Vector argument(int index, int[] positions);
  }
}
